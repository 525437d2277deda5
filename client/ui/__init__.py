"""One view and one list of actions, and the front ends that draw them."""
