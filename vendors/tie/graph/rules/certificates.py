"""Attack paths through certificate services, named as in SpecterOps' "Certified Pre-Owned".

A path runs from a trustee to a state of the template ("can get this certificate"), and from there to each
domain of the forest. So choke points offer both fixes: the entry, and the template's settings.
"""

from collections import defaultdict
from functools import cache, cached_property

import numpy as np

from watchword import Json

from ...directory.certificates import (
    REQUEST_AGENT,
    Authority,
    Template,
    certificates_of,
    common_name,
    oids,
    read_authority,
    read_template,
)
from ...directory.flags import flagged
from ...directory.names import find_rows
from ...directory.tree import Domain
from ...security import rights
from ...security.rights import CONTROL_ACCESS, CREATE_CHILD, WRITE_PROPERTY
from ..draft import Draft
from .permissions import Permissions
from .requirements import NO_REQUIREMENT, Entry, Rights, Way, all_of, any_of

_CLASSES = (
    "pKIEnrollmentService",
    "pKICertificateTemplate",
    "certificationAuthority",
    "msPKI-Enterprise-Oid",
)
_NOT_SEEN = (
    "An authority's own settings, roles and patch level (ESC6, 7, 8, 11, 15, 16), its limits on enrolment "
    "agents, and how controllers map certificates (ESC9, 10) are not in the directory."
)


def add_certificate_services(draft: Draft, permissions: Permissions) -> Json:
    """Returns what `coverage` says of them, or None if the directory has no such objects."""
    nodes = draft.nodes
    by_forest: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for name in _CLASSES:
        for row in np.flatnonzero(
            nodes.directory.column("objectclass").equals(name) & nodes.is_live
        ).tolist():
            by_forest[nodes.domain(row).root_sid or nodes.domain(row).dns][name].append(row)
    forests = [_Forest(draft, permissions, rows) for rows in by_forest.values()]
    for forest in forests:
        forest.add_edges()
    if not forests:
        return None
    return {
        "authorities": sum(len(forest.authorities) for forest in forests),
        "trustedForLogon": sum(len(forest.trusted) for forest in forests),
        "uncertain": list(dict.fromkeys(line for forest in forests for line in forest.uncertain))[:20],
        "notSeen": _NOT_SEEN,
    }


class _Forest:
    def __init__(self, draft: Draft, permissions: Permissions, rows: dict[str, list[int]]) -> None:
        self._draft, self._nodes, self._directory = draft, draft.nodes, draft.nodes.directory
        self.uncertain: list[str] = []
        home = self._nodes.domain(next(iter(rows.values()))[0])
        self._domains = [domain for domain in self._nodes.tree.domains if _is_in_forest(domain, home)]
        self._heads = self._nodes.of_row[[domain.head for domain in self._domains]]
        self._rights = Rights(draft, permissions, home if home.head >= 0 else next(iter(self._domains), home))
        self._stores = [
            row
            for row in rows["certificationAuthority"]
            if common_name(self._directory, row).lower() == "ntauthcertificates"
        ]
        self.authorities = [read_authority(self._directory, row) for row in rows["pKIEnrollmentService"]]
        self.trusted = list(filter(self._is_trusted, self.authorities))
        self._templates = [read_template(self._directory, row) for row in rows["pKICertificateTemplate"]]
        self._policies = rows["msPKI-Enterprise-Oid"]
        self._enrolment_at = cache(self._find_enrolment_at)
        self._enrolment = cache(self._find_enrolment)

    def add_edges(self) -> None:
        for store in self._stores:
            self._reaches(store, "ADCSESC5", "it lists the authorities whose certificates can log on")
        for authority in self.trusted:
            self._add_host(authority)
        published = [template for template in self._templates if self._issuers(template)]
        readable = [template for template in published if template.is_readable]
        for template in published:
            self._add_template_control(template)
        for template in readable:
            self._add_direct_use(template, readable)
            self._add_agent(template, readable)
        for authority in self.trusted:
            self._add_publishing(authority)
        listed = {name for authority in self.trusted for name in authority.templates}
        if unread := sorted(listed - {template.name.lower() for template in readable}):
            self.uncertain.append(f"These published templates cannot be read: {', '.join(unread[:20])}.")

    def _is_trusted(self, authority: Authority) -> bool:
        has_store = any(self._directory.get(row, "cacertificate") is not None for row in self._stores)
        if not has_store or not authority.certificates:
            missing = "Its certificate" if has_store else "NTAuthCertificates"
            self.uncertain.append(f"{authority.name} is assumed to be trusted. {missing} was not collected.")
            return True
        return any(authority.certificates & certificates_of(self._directory, row) for row in self._stores)

    def _issuers(self, template: Template) -> list[Authority]:
        return [authority for authority in self.trusted if template.name.lower() in authority.templates]

    def _find_enrolment_at(self, authority: Authority) -> list[Way]:
        """An authority copies its own list of who may request certificates to its directory object."""
        ways = self._rights.who_may(authority.row, "Enroll", CONTROL_ACCESS, rights.ENROLL)
        if rights.ENROLL not in str(self._directory.get(authority.row, "ntsecuritydescriptor")).lower():
            assumed = "only those with every extended right on it are" if ways else "everyone is"
            self.uncertain.append(f"{authority.name} does not say who may enrol, so {assumed} assumed to.")
            ways = ways or NO_REQUIREMENT
        return NO_REQUIREMENT if any(not way.trustees and not way.denied for way in ways) else ways

    def _at_an_issuer(self, template: Template) -> list[Way]:
        return any_of(map(self._enrolment_at, self._issuers(template)))

    def _may_enrol(self, template: Template) -> list[Way]:
        return self._rights.who_may(template.row, "Enroll", CONTROL_ACCESS, rights.ENROLL)

    def _find_enrolment(self, template: Template) -> list[Way]:
        """Who gets a request issued at once, leaving aside any signature that it needs."""
        return (
            [] if template.needs_approval else all_of(self._may_enrol(template), self._at_an_issuer(template))
        )

    def _own_certificate(self, template: Template) -> list[Way]:
        """As `_enrolment`, for a certificate in the requester's own name. Only computers have a DNS name."""
        if template.requester_names_subject or not template.needs_dns_name:
            return self._enrolment(template)
        computers = (self._nodes.find("DC", domain) for domain in self._domains)
        entries = (
            Entry("Enroll", node, template.row, "a DNS name", False, False) for node in computers if node >= 0
        )
        return all_of(self._enrolment(template), [Way((entry,)) for entry in entries])

    def _add_direct_use(self, template: Template, published: list[Template]) -> None:
        if not template.allows_logon:
            return
        ways = self._own_certificate(template)
        if template.signatures:
            signers = (one for one in published if not one.signatures and template.accepts_signature_of(one))
            ways = all_of(ways, any_of(map(self._own_certificate, signers)))
        if template.requester_names_subject:
            self._route(
                ways, template.row, "ADCSESC1", "the requester names the subject of a logon certificate"
            )
        for row in self._policies:
            if template.issuance_policies & oids(self._directory, row, "mspki-cert-template-oid"):
                links = [str(dn).lower() for dn in self._directory.column("msds-oidtogrouplink").of(row)]
                groups = self._draft.nodes_at(self._directory.column("distinguishedname").locate(links))
                rule = "its issuance policy puts whoever logs on with it in the group"
                self._route(ways, template.row, "ADCSESC13", rule, groups.tolist())
                linkers = self._rights.who_may(
                    row, "WriteCertificatePolicy", WRITE_PROPERTY, rights.OID_TO_GROUP_LINK
                )
                linkers = any_of([linkers, self._rights.who_controls(row)])
                rule = "its issuance policy can be linked to this empty universal group"
                self._route(all_of(ways, linkers), template.row, "ADCSESC13", rule, self._linkable_groups)

    @cached_property
    def _linkable_groups(self) -> list[int]:
        """A policy can be linked only to a universal security group that has no members."""
        nodes, members = self._nodes, self._directory.column("memberof")
        fits = flagged(self._directory, "grouptype", "UNIVERSAL_GROUP") & nodes.of_type("group")
        fits &= ~nodes.is_distribution_group & (self._directory.column("member").first < 0)
        fits &= np.isin(nodes.tree.domain_of, [domain.number for domain in self._domains])
        groups: list[int] = np.setdiff1d(np.flatnonzero(fits), nodes.tree.targets_of(members)).tolist()
        return groups

    def _add_agent(self, agent: Template, published: list[Template]) -> None:
        """ESC3 is an enrolment agent's certificate, and ESC2 one for any purpose that serves as that."""
        targets = [one for one in published if one.allows_logon and one.accepts_agent(agent)]
        if targets and not agent.signatures:
            ways = all_of(self._own_certificate(agent), any_of(map(self._enrolment, targets)))
            kind = "ADCSESC3" if REQUEST_AGENT in agent.purposes else "ADCSESC2"
            self._route(ways, agent.row, kind, "its holder can request a logon certificate for anyone")

    def _add_template_control(self, template: Template) -> None:
        rule, issuers = (
            "a published template can be rewritten to log on as anyone",
            self._at_an_issuer(template),
        )
        if issuers == NO_REQUIREMENT:
            self._reaches(template.row, "ADCSESC4", rule)
        else:
            self._route(
                all_of(self._rights.who_controls(template.row), issuers), template.row, "ADCSESC4", rule
            )
        if edits := self._edits_for_esc1(template):
            self._route(all_of(*edits, self._may_enrol(template), issuers), template.row, "ADCSESC4", rule)

    def _edits_for_esc1(self, template: Template) -> list[list[Way]]:
        """For each setting that stands in the way, who may write it."""
        purposes = rights.EXTENDED_KEY_USAGE if template.version == 1 else rights.APPLICATION_POLICY
        obstacles = {
            rights.CERTIFICATE_NAME_FLAG: not template.requester_names_subject,
            rights.ENROLLMENT_FLAG: template.needs_approval,
            rights.SIGNATURE_COUNT: template.signatures > 0,
            purposes: not template.allows_logon,
        }
        return [
            self._rights.who_may(template.row, "WriteTemplateSettings", WRITE_PROPERTY, guid)
            for guid, is_obstacle in obstacles.items()
            if is_obstacle or not template.is_readable
        ]

    def _add_publishing(self, authority: Authority) -> None:
        """Whoever edits an authority's object can publish a template that they may abuse, or a new one."""
        rights_on, row = self._rights, authority.row
        usable = []
        for template in self._templates:
            if template.name.lower() not in authority.templates:
                usable.append(rights_on.who_controls(template.row))
                usable.append(all_of(*self._edits_for_esc1(template), self._may_enrol(template)))
        for container in {int(self._nodes.tree.parent[template.row]) for template in self._templates} - {-1}:
            usable.append(rights_on.who_controls(container))
            template_class = rights.CLASS_GUIDS["pKICertificateTemplate"]
            usable.append(rights_on.who_may(container, "CreateTemplate", CREATE_CHILD, template_class))
        writers = rights_on.who_may(row, "PublishTemplate", WRITE_PROPERTY, rights.CERTIFICATE_TEMPLATES)
        ways = all_of(writers + rights_on.who_controls(row), any_of(usable), self._enrolment_at(authority))
        self._route(ways, row, "ADCSESC5", "it can be made to publish a template that logs on as anyone")

    def _add_host(self, authority: Authority) -> None:
        computers = self._nodes.of_type("computer")
        hosts = [
            row for row in find_rows(self._directory, authority.host) if authority.host and computers[row]
        ]
        hosts = [row for row in hosts if self._nodes.domain(row) in self._domains] or hosts
        if not hosts:
            self.uncertain.append(f"The host of {authority.name} is not among the collected computers.")
        for host in hosts:
            self._reaches(
                host, "GoldenCert", f"it holds the key of {authority.name}, which is trusted for logon"
            )

    @cached_property
    def _open_to_new_computers(self) -> set[int]:
        """Domain Computers, in each domain that has a quota for the computers that a user may add."""
        quotas = self._directory.column("ms-ds-machineaccountquota").integers()
        return {self._nodes.find("DC", domain) for domain in self._domains if quotas[domain.head] > 0}

    def _reaches(self, row: int, kind: str, rule: str) -> None:
        """Control of the object is control of the forest."""
        self._draft.link(int(self._nodes.of_row[row]), self._heads, kind, "certificate", rule=rule)

    def _route(self, ways: list[Way], row: int, kind: str, rule: str, ends: list[int] | None = None) -> None:
        if ways and ends != []:
            state = self._draft.state_of(row)
            self._rights.link(ways, state, row)
            if ends is None and any(way.trustees & self._open_to_new_computers for way in ways):
                self.uncertain.append(
                    f"Any computer can abuse {common_name(self._directory, row)}. So can any user, unless "
                    "the controllers' policy stops users from adding computers."
                )
            self._draft.link(
                state, self._heads if ends is None else np.array(ends), kind, "certificate", rule=rule
            )


def _is_in_forest(domain: Domain, root: Domain) -> bool:
    """The root holds the configuration. If it is not monitored, only names tell which domains are its own."""
    if root.head < 0:
        return domain.head >= 0 and domain.dns.endswith(f".{root.dns}")
    return domain is root or (
        domain.head >= 0 and root.root_sid is not None and domain.root_sid == root.root_sid
    )
