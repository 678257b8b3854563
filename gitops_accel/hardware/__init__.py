"""Tables of cards that several accelerator stacks use."""
