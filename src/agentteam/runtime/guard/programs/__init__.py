"""The effects of one command. Start at `dispatch.command_effects`."""
