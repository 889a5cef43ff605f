"""A secret `X` that is kept elsewhere: in the file that `X_FILE` names, or behind `X_COMMAND`."""

import os
import shlex
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import ConfigError
from ..files.small_files import MAX_BYTES, decode_text, read_bytes
from .environment import Environment, Source, distrust

SUFFIXES = ("_FILE", "_COMMAND")
COMMAND_SECONDS = 30


@dataclass(frozen=True)
class SecretSource:
    variable: str
    """With its suffix."""
    text: str = field(repr=False)
    origin: Source = field(compare=False, repr=False)
    env: Mapping[str, str] = field(compare=False, repr=False)
    """For the command, which may need `VAULT_ADDR` or the like from the env file."""

    def read(self) -> str:
        """No error repeats the variable's value, which may be the secret itself, put in the wrong place."""
        secret = self._from_file() if self.variable.endswith("_FILE") else self._from_command()
        if not (secret := secret.strip()):
            raise ConfigError(f"{self.variable} gives an empty secret")
        return secret

    def _from_file(self) -> str:
        path = Path(os.path.expanduser(self.text))  # noqa: PTH111 (pathlib raises for an unknown user)
        content = read_bytes(path, source=f"The file that {self.variable} names cannot be read")
        return decode_text(content, self.variable)

    def _from_command(self) -> str:
        import subprocess

        try:
            words = self.text if os.name == "nt" else shlex.split(self.text)
            # Our own stdin and stderr may carry the protocol and the log.
            done = subprocess.run(
                words,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env={**os.environ, **self.env},
                timeout=COMMAND_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise ConfigError(f"{self.variable} did not finish within {COMMAND_SECONDS} s") from None
        except OSError as error:
            raise ConfigError(f"The program in {self.variable} cannot be run: {error.strerror}") from None
        except ValueError as error:
            raise ConfigError(f"{self.variable} cannot be split into words: {error}") from None
        if done.returncode:
            raise ConfigError(
                f"{self.variable} ended with status {done.returncode}. Its output is not shown, since it may"
                " hold a secret: run it yourself to see why"
            )
        if len(done.stdout) > MAX_BYTES:
            raise ConfigError(f"{self.variable} printed more than the limit of {MAX_BYTES:,} bytes")
        return decode_text(done.stdout, self.variable)


def secret_source(env: Environment, variable: str, taken: Collection[str] = ()) -> SecretSource | None:
    """Where the secret is kept, if not in its own variable. `taken` are names that mean something else."""
    names = [name for suffix in SUFFIXES if (name := variable + suffix) not in taken and env.get(name)]
    for name in names:
        if (origin := env.origin(name)).found:
            raise distrust(f"set {name}", origin.name, origin.trust_with)
    if not names:
        return None
    if len(given := [variable, *names] if env.get(variable) else names) > 1:
        raise ConfigError(f"{' and '.join(given)} are set together. Keep one of them")
    return SecretSource(names[0], env[names[0]], env.origin(names[0]), env.trusted())


def read_secret(env: Environment, variable: str) -> str:
    """From wherever it is kept. Empty if it is not set."""
    source = secret_source(env, variable)
    return source.read() if source else env.get(variable, "")
