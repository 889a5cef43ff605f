"""A mypy plugin. mypy refuses `rule["teir"]` on a TypedDict, but lets `rule.get("teir")` pass."""

from mypy.plugin import Plugin
from mypy.plugins.default import typed_dict_get_callback
from mypy.typeops import try_getting_str_literals
from mypy.types import TypedDictType


def check_key(call):
    if isinstance(call.type, TypedDictType) and call.args[0]:
        for key in try_getting_str_literals(call.args[0][0], call.arg_types[0][0]) or ():
            if key not in call.type.items:
                call.api.msg.typeddict_key_not_found(call.type, key, call.context)
    return typed_dict_get_callback(call)


class KnownKeys(Plugin):
    def get_method_hook(self, fullname):
        return check_key if fullname == "typing.Mapping.get" else None


def plugin(_version):
    return KnownKeys
