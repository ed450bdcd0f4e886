"""The windows on the GM's screen."""
