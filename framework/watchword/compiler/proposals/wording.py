"""The words by which a document names an operation."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ..names import snake_case
from ..openapi.operations import SpecOperation
from ..openapi.parameters import PATH_PARAMETER

_FILLER = re.compile(
    r"(?:(?:this|the) (?:api |rest )?(?:endpoint|api|call|method|operation|route|request) "
    r"(?:will |is used to |is for |allows (?:you |users )?to |lets you |can )?"
    r"|use this \w+ to |used to |allows (?:you |users )?to |endpoint to |deprecated )*"
)
CREDENTIAL = re.compile(
    r"(?:^| )(token|secret|password|passphrase|credential|cred|(?:api|auth|access|private|secret)?key|jwt"
    r"|kubeconfig|otp|(?:recovery|backup) code|connection string)$"
)
_NO_CREDENTIAL = re.compile(
    r"\b(public|gpg|pgp|ssh|signing|deploy|host|well known|jwks?|csrf|xsrf|page|next|sort|tag|label|foreign"
    r"|primary|partition|project|issue|metadata|attribute|field|property|cache|config|index|by) (key|token)$"
    r"|well known|polic"
)
_FORMAT = re.compile(r"\.(json|xml|\{format\})$")
_MAX_TEXT = 600
_NO_PLURALS = ("alias", "as", "cors", "dns", "is", "kerberos", "sys", "tls")


@dataclass(frozen=True)
class Wording:
    """Each part is a list of words in lower case."""

    segments: list[list[str]]
    """The path's fixed segments, without the base path."""
    ends_in_placeholder: bool
    name: list[str]
    """The `operationId`."""
    summary: list[str]
    """The summary, or else the first sentence of the description. Empty if other methods share it."""

    @classmethod
    def of(cls, operation: SpecOperation, path: str) -> "Wording":
        """`path` is the operation's wire path, with any enum's value filled in."""
        parts = [part for part in _FORMAT.sub("", path.removeprefix(operation.base_path)).split("/") if part]
        fixed = [words for part in parts if (words := words_of(PATH_PARAMETER.sub(" ", part)))]
        text = "" if operation.shares_text else operation.summary or operation.description
        return cls(
            segments=fixed,
            ends_in_placeholder=bool(parts) and not words_of(PATH_PARAMETER.sub(" ", parts[-1])),
            name=words_of(operation.operation_id),
            summary=first_sentence(text),
        )

    @property
    def last(self) -> list[str]:
        return self.segments[-1] if self.segments else []

    @property
    def path(self) -> list[str]:
        return [word for segment in self.segments for word in segment]

    @property
    def verb(self) -> str:
        """The summary's first word, without the ending of "creates"."""
        return singular(self.summary[0]) if self.summary else ""


def names_a_credential(wording: Wording) -> bool:
    """Whether the path ends in one, such as `/tokens` or `/api-keys/{id}`."""
    last = " ".join(map(singular, wording.last))
    return bool(CREDENTIAL.search(last)) and not _NO_CREDENTIAL.search(" ".join(map(singular, wording.path)))


def first_sentence(text: str) -> list[str]:
    """Its words, without an opening such as "This endpoint will"."""
    sentence = " ".join(words_of(re.split(r"\.\s|\n", text[:_MAX_TEXT])[0]))
    return _FILLER.sub("", sentence, count=1).split()


def words_of(text: str) -> list[str]:
    return [word for word in snake_case(text).split("_") if word]


def singular(word: str) -> str:
    """Also turns "fetches" into "fetch"."""
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    if re.search("(ch|sh|ss|x|tus|lias)es$", word):
        return word[:-2]
    return word if word.endswith(("ss", "us")) or word in _NO_PLURALS else word.removesuffix("s")


@lru_cache(maxsize=8192)
def phrase(name: str) -> str:
    """`apiKeys` is "api key"."""
    return " ".join(map(singular, words_of(name)))


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


READING_VERBS = vocabulary(
    "get list read retrieve return show view fetch find search query lookup look count describe download"
    " display browse inspect check preview render validate verify evaluate calculate compute estimate"
    " compare simulate explain aggregate filter index obtain"
)
