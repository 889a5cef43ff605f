"""Written by `watchword generate`. Change the manifest or the spec, not this folder."""
