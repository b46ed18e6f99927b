"""Playing Omaha, and any game with two boards.

Elsewhere a bot weighs all 1,326 Hold'em holdings on one board. Omaha has 270,725, so here it weighs only its
own cards, against a sample of the hands that the others could have.
"""
