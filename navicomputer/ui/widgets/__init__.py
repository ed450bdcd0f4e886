"""What both screens draw."""
