"""One module a command: `configure` declares its flags and `run` does its work."""
