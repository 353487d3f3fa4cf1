"""From facts, the role library and the config to a team."""
