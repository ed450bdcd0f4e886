"""The right column, which shows what this moment of play needs: the place, the scene or the route."""
