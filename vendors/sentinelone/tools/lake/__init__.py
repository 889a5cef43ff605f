"""The data lake: queries, configuration files and dashboards."""
