"""State, clock, dice, procedures, odds and the players' view. It names no ruleset and knows no Qt."""
