"""Options and start-up steps that several commands share."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import click

from ..config.command import Command
from ..config.config import Config
from ..config.environment import Environment, Source, export_network_variables, load_environment
from ..config.found_files import require_used_alone
from ..errors import ConfigError
from ..folders import state_folder, usual_env_file
from ..terminal import echo
from ..values import Json

_KEPT_IN_DEMO = ("WATCHWORD_", "MCP_", "AUDIT_", "LOG_LEVEL")

env_file_option = click.option(
    "--env-file",
    type=click.Path(path_type=Path),
    help="Read variables from this file, trusting it in full, in place of ./.env.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
demo_option = click.option("--demo", is_flag=True, help="Use simulated tenants, which need no credentials.")


def tool_arguments(text: str) -> dict[str, Json]:
    """What was given as `--args`."""
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"--args is not JSON: {error}") from None
    if not isinstance(parsed, dict):
        raise ConfigError("""--args must be a JSON object, such as '{"limit": 5}'""")
    return parsed


def load_config(env_file: Path | None, overrides: Mapping[str, str] | None = None) -> Config:
    config = read_config(env_file, overrides, click.get_current_context().obj)
    export_network_variables(config.env)
    return config


def read_config(
    env_file: Path | None, overrides: Mapping[str, str] | None, command: Command | None
) -> Config:
    sources = load_environment(os.environ, env_file).sources
    return Config(Environment(Source("the command line", overrides or {}), *sources), command)


def load_config_or_saved(env_file: Path | None) -> Config:
    """Uses the file that `watchword setup` saved, unless the shell sets up a vendor. `serve` never does."""
    config = load_config(env_file)
    if env_file or not (saved := usual_env_file()).is_file():
        return config
    from ..onboarding.examining import sets_up_a_vendor

    if sets_up_a_vendor(config.env.trusted()):
        return config
    echo(f"Using --env-file {saved}", err=True)
    # A found `.env` comes first, so that one which would replace the saved credentials is refused.
    source = load_config(saved).env.sources[-1]
    config = Config(Environment(*config.env.sources, source))
    require_used_alone(config.found_changes(()), [str(value) for value in source.values.values() if value])
    return config


def load_served_config(env_file: Path | None, *, demo: bool) -> Config:
    return demo_config(load_config(env_file)) if demo else load_config_or_saved(env_file)


def with_demo_trail(config: Config) -> Config:
    """Gives a demo an unsigned audit database of its own, unless the operator chose one."""
    if config["WATCHWORD_DATABASE_URL"] or (config["WATCHWORD_POLICY"] or "").lower() == "database":
        return config
    trail = Source("the demo", {"WATCHWORD_DATABASE_URL": f"sqlite:///{state_folder() / 'demo.db'}"})
    keyless = (
        replace(source, values={k: v for k, v in source.values.items() if not k.startswith("AUDIT_")})
        for source in config.env.sources
    )
    return Config(Environment(trail, *keyless), config.command, simulated=config.simulated)


def _simulated_tenants(config: Config) -> Mapping[str, str]:
    """Starts the chosen vendors' simulated tenants, for as long as the command runs."""
    from ..calls.registry.vendor_choice import chosen_vendors
    from ..sandbox import simulated_env

    vendors = [vendor.name for vendor in chosen_vendors(config) if (vendor.folder / "sandbox").is_dir()]
    return click.get_current_context().with_resource(simulated_env(vendors))


def demo_config(config: Config) -> Config:
    """Keeps the operator's tiers, policy and limits, and replaces the vendors' settings."""
    own = {
        name: value
        for name, value in config.env.items()
        if name.startswith(_KEPT_IN_DEMO) or name.endswith("_SAFETY")
    }
    environment = Environment(
        Source("the simulated tenants", _simulated_tenants(config)), Source("the environment", own)
    )
    return with_demo_trail(Config(environment, config.command, simulated=True))
