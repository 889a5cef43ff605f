"""Conditions on text: wildcards, and names that the attribute holds in another form."""

import re
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from ..columns.arrays import Mask, Texts, as_mask
from ..columns.column import Column, fold
from ..directory.model import Directory
from ..directory.names import dn_spellings, find_rows
from .engine import Match, exact_match, loose_match
from .schema import class_mistake
from .syntax import Condition

_NAME_FIELDS = ("samaccountname", "cn", "name", "dnshostname", "userprincipalname", "mail", "displayname")
_MAX_PATTERN = 1000


def match_wildcard(column: Column, condition: Condition) -> Match | None:
    """None where `*` is plain text: in quotes, when some value has it just so."""
    text, operator = fold(condition.text), condition.operator
    if "*" not in text or operator not in ("=", "!=", ":"):
        return None
    if condition.quoted and (_holds(column, condition) or (operator == ":" and not text.strip("*"))):
        return None
    if len(text) > _MAX_PATTERN:
        raise condition.error(f"A value with * can have at most {_MAX_PATTERN:,} characters.")
    pattern = re.sub(r"\*+", "%", re.sub(r"[%_\\]", r"\\\g<0>", f"*{text}*" if operator == ":" else text))
    hits = as_mask(pc.match_like(column.folded, pattern))
    if column.holds_dns and "=" not in text:
        hits |= as_mask(pc.match_like(_first_names(column), pattern))
    return loose_match(column, condition, column.mask(hits), "a pattern in which * stands for any text")


def match_text(directory: Directory, column: Column, condition: Condition) -> Match:
    field, text = condition.field, condition.text
    if condition.operator in ("&", "|"):
        raise condition.error(f'{field} holds text, which has no bits. Write {field}:"part".')
    if condition.is_ordering:
        return Match(exact_match(column, condition))
    for spelling in (text, *condition.other_spellings):
        spelt = replace(condition, text=spelling)
        rows = exact_match(column, spelt)
        if _holds(column, spelt) if condition.operator == "!=" else rows.any():
            return Match(rows)
    if column.holds_dns:
        return _match_dn(directory, column, condition)
    if condition.operator == ":":
        return Match(rows)
    if field == "type" and fold(text) not in ("ldap", "sysvol"):
        raise condition.error("type is LDAP or SYSVOL. For a kind of object, write objectclass=user.")
    if field == "objectclass":
        if mistake := class_mistake(directory, fold(text)):
            raise condition.error(mistake)
        return Match(rows)
    if field in _NAME_FIELDS and (named := _by_other_form(directory, column, text)).any():
        return loose_match(column, condition, named, f"the object that is known as {text}")
    if field not in _NAME_FIELDS and _is_word_of_a_value(column, text):
        advice = f"No {field} is exactly that, but some contain it. Write {field}:{_quoted(text)}."
        return Match(rows, likely_mistake=advice)
    return Match(rows)


def _holds(column: Column, condition: Condition) -> bool:
    return bool((column.contains if condition.operator == ":" else column.equals)(condition.text).any())


def _match_dn(directory: Directory, column: Column, condition: Condition) -> Match:
    """No value is spelt as in the condition, which may give part of a DN, or an object's name."""
    field, text = condition.field, condition.text
    rows = np.zeros(len(directory), bool)
    if "=" in text:
        for dn in dn_spellings(text):
            rows |= column.equals(dn) | column.starting_with(f"{dn.rstrip(',')},")
        is_known, meant = "dc=" in fold(text), f"a distinguished name that starts with {text}"
    else:
        objects = find_rows(directory, text)
        dns = directory.column("distinguishedname")
        codes = dns.first[objects]
        rows = column.mask(as_mask(pc.is_in(column.folded, dns.folded.take(codes[codes >= 0]))))
        if not objects:
            rows = column.mask(as_mask(pc.equal(_first_names(column), fold(text))))
        if field == "memberof" and (primary := _primary_members(directory, objects)).any():
            meant = f"a direct member of {text}, counting those whose primary group it is"
            if condition.operator == "!=":
                return loose_match(column, condition, rows | primary, meant)
            return Match(rows | primary, meant)
        is_known, meant = bool(objects), f"the distinguished name of {text}"
    if not (rows.any() or is_known or condition.operator == ":"):
        raise condition.error(
            f"{field} holds distinguished names, and no object is known as {text[:100]!r}."
            f" {field}:{_quoted(text)} finds a part of one."
        )
    return loose_match(column, condition, rows, meant if rows.any() else None)


def _primary_members(directory: Directory, groups: list[int]) -> Mask:
    """`memberof` never lists an account's primary group, which is a known way to hide an administrator."""
    members = np.zeros(len(directory), bool)
    for group in groups:
        domain, _, rid = str(directory.get(group, "objectsid")).rpartition("-")
        if (has_rid := directory.column("primarygroupid").equals(rid)).any():
            members |= has_rid & directory.column("objectsid").starting_with(f"{domain}-")
    return members


def _first_names(column: Column) -> Texts:
    """`quill, nora` for `CN=Quill\\, Nora,OU=...`."""
    names = pc.replace_substring_regex(column.folded, r"^[^=]*=((?:[^,\\]|\\.)*).*$", r"\1")
    return pc.replace_substring_regex(names, r"\\(.)", r"\1")


def _by_other_form(directory: Directory, column: Column, text: str) -> Mask:
    """A host without its `$` or its domain, or an account with or without its domain."""
    account = text.rpartition("\\")[2].partition("@")[0].removesuffix("$")
    host = account.partition(".")[0]
    similar = column.starting_with(f"{account}.") | column.starting_with(f"{account}@")
    for other in dict.fromkeys((account, f"{account}$", host, f"{host}$")):
        similar |= column.equals(other)
    named = np.zeros(len(directory), bool)
    if similar.any():
        named[find_rows(directory, text)] = True
    return similar & named


def _is_word_of_a_value(column: Column, text: str) -> bool:
    if not 0 < len(text) <= _MAX_PATTERN:
        return False
    containing = column.folded.filter(pc.match_substring(column.folded, fold(text)))
    word = re.compile(rf"(?<!\w){re.escape(fold(text))}(?!\w)")
    return any(map(word.search, containing[:1000].to_pylist()))


def _quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text[:200]) + '"'
