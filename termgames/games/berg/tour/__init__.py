"""The tour mode: heat after heat, with three lives."""
