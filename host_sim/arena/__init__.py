"""The arena: plays computer opponents against each other, to measure their strength."""
