"""Input as people and judges write it: boards, positions and moves, singly or as a stream of cases."""
