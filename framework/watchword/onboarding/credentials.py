"""Collects one tenant's settings, tries them against the vendor, and saves them."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import anyio

from ..calls.registry.tenants import read_settings
from ..calls.registry.vendors import Vendor
from ..config import plain_http
from ..config.config import TENANT_NAME, Config
from ..config.environment import Environment, Source, export_network_variables
from ..config.parsing import choose, is_pem
from ..config.secret_sources import SUFFIXES
from ..config.settings import Settings
from ..errors import ConfigError, did_you_mean
from ..manifest.discovery import find_vendors
from ..terminal import echo
from .asking import ask, confirm, is_interactive
from .examining import configured_tenants, examine, tenant_label
from .findings import Finding
from .project import refuse_untrusted_lines
from .saved_variables import is_a_services, save_variables, saved_variables
from .showing import show_findings, working


def choose_tenant(given: str | None) -> tuple[Vendor, str | None]:
    folders = find_vendors(os.environ)

    def accept(text: str) -> str:
        if not text:
            raise ConfigError(f"Name a vendor: {', '.join(folders)}.")
        if "," in text:
            raise ConfigError("Set up one tenant at a time: run `watchword setup` once for each.")
        vendor, colon, tenant = text.partition(":")
        return choose(vendor.strip(), list(folders), "VENDOR") + (colon and f":{_tenant_name(tenant)}")

    label = accept(given) if given else ask(f"Vendor ({', '.join(folders)})", accept)
    vendor, _, tenant = label.partition(":")
    return Vendor.from_folder(folders[vendor]), tenant or None


def _tenant_name(text: str) -> str:
    if not re.fullmatch(TENANT_NAME, name := text.strip().lower()):
        raise ConfigError(f"A tenant's name has letters, digits, - and _, such as prod; {text!r} does not.")
    return name


def confirm_saving(failures: Sequence[Finding]) -> None:
    if failures and not confirm("Save anyway?", default=False):
        raise ConfigError(
            f"Nothing was saved: the {failures[0].check} check failed. Run this again once that is fixed,"
            " or add --no-check to save without trying."
        )


def plain_http_hosts(saved: Mapping[str, str]) -> dict[str, str]:
    """The hosts that this shell allows are saved too, since a client starts the server without that shell."""
    lists = (where.get(plain_http.VARIABLE, "").split(",") for where in (saved, os.environ))
    hosts = dict.fromkeys(host.strip() for each in lists for host in each if host.strip())
    return {plain_http.VARIABLE: ",".join(hosts)} if hosts else {}


class Questionnaire:
    """The answers for one tenant, and the env file that they go to."""

    def __init__(self, vendor: Vendor, tenant: str | None, path: Path) -> None:
        self._vendor, self._tenant, self._path = vendor, tenant, path
        # Only this file gives defaults, so a URL in it never meets a secret that the user did not type.
        self._saved = saved_variables(path)
        self._blank = self._settings({})
        self.answers = plain_http_hosts(self._saved)
        self._renamed: dict[str, str] = {}

    def refuse_untrusted_lines(self) -> None:
        """For a file that was only found in the working folder."""
        refuse_untrusted_lines(self._path, self._saved, self.answers, self._blank)

    def fill_in(self, assignments: Sequence[str]) -> None:
        """Takes `NAME=VALUE` flags, and asks for the rest."""
        for assignment in assignments:
            name, equals, text = assignment.partition("=")
            if not equals:
                raise ConfigError("--set takes NAME=VALUE")
            setting = self._setting_named(name.strip())
            self.answers[self._blank.variable(setting)] = self._accept(setting, text.strip())
        for setting, declared in self._blank.declared.items():
            if declared.get("ask") and self._blank.variable(setting) not in self.answers:
                self._ask(setting)

    def add_to_vendors(self) -> None:
        """Adds this tenant to the file's WATCHWORD_VENDORS, keeping those that it serves already."""
        if vendor_path := os.environ.get("WATCHWORD_VENDOR_PATH"):
            folders = [
                *self._saved.get("WATCHWORD_VENDOR_PATH", "").split(os.pathsep),
                *vendor_path.split(os.pathsep),
            ]
            absolute = (
                str(Path(folder.strip()).expanduser().absolute()) for folder in folders if folder.strip()
            )
            self.answers["WATCHWORD_VENDOR_PATH"] = os.pathsep.join(dict.fromkeys(absolute))
        # `simulated` leaves vendors' own credential files out: only what is in this file counts.
        before = Config(Environment(Source(str(self._path), self._saved)), simulated=True)
        served = [tenant_label(*tenant) for tenant in configured_tenants(before)]
        plain, label = self._vendor.name, tenant_label(self._vendor, self._tenant)
        another = f"`watchword setup {plain}:NAME` adds another tenant."
        if label in served:
            echo(f"This changes {label}, which is set up already. {another}", err=True)
        elif plain in served:
            served[served.index(plain)] = f"{plain}:{self._name_the_first_tenant()}"
        elif label == plain and (named := [each for each in served if each.startswith(f"{plain}:")]):
            raise ConfigError(
                f"Each tenant of {plain} has its own name: `watchword setup {named[0]}` changes that one,"
                f" and {another}"
            )
        self.answers["WATCHWORD_VENDORS"] = ",".join(dict.fromkeys([*served, label]))
        # Refuses what a server would, such as two names that differ only in - and _.
        list(configured_tenants(self._config()))

    def try_out(self) -> None:
        export_network_variables(self._config().env)
        with working(f"Trying {self._vendor.title}"):
            report = anyio.run(examine, self._config(), self._vendor, self._tenant)
        fix = "Give it as an answer or with --set NAME=VALUE."
        fix += f" Other settings are in {self._path}." if self._saved else ""
        findings = [replace(each, fix=fix) if each.check == "settings" else each for each in report.findings]
        show_findings(findings, err=True)
        confirm_saving(report.failures)

    def save(self) -> None:
        save_variables(self._path, self.answers, self._saved, self._renamed)
        readers = "its owner and group" if is_a_services(self._path) else "you"
        echo(f"Saved to {self._path}, which only {readers} can read.", err=True)

    def _name_the_first_tenant(self) -> str:
        """A second tenant needs the first to have a name, so the first one's variables are renamed."""

        def accept(text: str) -> str:
            if (name := _tenant_name(text)).replace("-", "_") == str(self._tenant).replace("-", "_"):
                raise ConfigError("That is the new tenant's name. Choose another.")
            return name

        vendor, name = self._vendor, "first" if self._tenant == "main" else "main"
        if is_interactive():
            name = ask(f"A name for the {vendor.name} tenant that is set up already", accept, default=name)
        unnamed = read_settings(vendor, self._config(), None)
        moved = Settings(vendor.manifest, Environment(), name, None, None, vendor.load).for_tenant
        variables = [each for declared in unnamed.declared.values() for each in declared.get("env", ())]
        variables += [each + suffix for each in variables for suffix in SUFFIXES]
        self._renamed = {each: moved(each) for each in variables if each in self._saved}
        self.answers |= {new: self._saved[old] for old, new in self._renamed.items()}
        named = read_settings(vendor, self._config(), name)
        # A named tenant does not read the vendor's own credentials file, so it could lose a setting.
        if changed := [named.variable(key) for key in unnamed.declared if named[key] != unnamed[key]]:
            raise ConfigError(
                f"The {vendor.name} tenant that is set up already needs a name, but {', '.join(changed)}"
                f" would then differ. Run `watchword setup {vendor.name}` to save its settings in full, or"
                " give the new tenant a file of its own with --env-file."
            )
        echo(
            f"The tenant that is set up already becomes {vendor.name}:{name}. Calls will name a `tenant`.",
            err=True,
        )
        return name

    def _ask(self, setting: str) -> None:
        declared, variable = self._blank.declared[setting], self._blank.variable(setting)
        if kept := next((variable + each for each in SUFFIXES if self._saved.get(variable + each)), None):
            echo(f"{variable} stays where {kept} says.", err=True)
            return
        saved = (self._saved.get(self._blank.for_tenant(name), "").strip() for name in declared["env"])
        echo(declared.get("help", ""), err=True)
        answer = ask(
            variable,
            lambda text: self._accept(setting, text),
            default=next(filter(None, saved), ""),
            secret=declared.get("secret", False),
        )
        if answer:
            self.answers[variable] = answer

    def _accept(self, setting: str, text: str) -> str:
        value = self._settings({self._blank.variable(setting): text})[setting]
        if not text.isprintable():
            raise ConfigError(
                f"{self._blank.variable(setting)} holds a line break or another invisible character."
                " Copy it again."
            )
        kind = self._blank.declared[setting]["type"] if text else None
        if kind == "pem" and not is_pem(text):
            return str(Path(text).expanduser().absolute())  # clients start the server in any folder
        return value if kind == "url" else text

    def _setting_named(self, name: str) -> str:
        names = {
            spelling.upper(): setting
            for setting, declared in self._blank.declared.items()
            for variable in declared.get("env", ())
            for spelling in (setting, variable, self._blank.for_tenant(variable))
        }
        if name.upper() not in names:
            raise ConfigError(
                f"--set: {self._vendor.title} has no setting {name!r}.{did_you_mean(name, names)}"
            )
        return names[name.upper()]

    def _settings(self, variables: Mapping[str, str]) -> Settings:
        environment = Environment(Source("your answer", {**plain_http_hosts(self._saved), **variables}))
        return Settings(self._vendor.manifest, environment, self._tenant, None, None, self._vendor.load)

    def _config(self) -> Config:
        """What a client will start the server with: the file alone, without this shell's variables."""
        kept = {name: value for name, value in self._saved.items() if name not in self._renamed}
        sources = Source("your answer", self.answers), Source(str(self._path), kept | self.answers)
        return Config(Environment(*sources))
