"""The questions that agentteam asks at a terminal."""
