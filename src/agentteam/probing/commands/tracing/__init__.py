"""Following a command through tasks, scripts and wrappers. Start at `tracer`."""
