"""What a GM can do under every ruleset."""
