"""Whether this machine can run the team: what `doctor` reports and `run` asks first."""
