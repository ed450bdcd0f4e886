"""Charts, regions, lanes and route search. It knows no rules and no Qt."""
