"""The GM's hold on the cockpit: where it opens, what it shows, and what the players may do."""
