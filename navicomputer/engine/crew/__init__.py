"""All of secrecy: the players' view, how it is built, the known map and the crew's clock."""
