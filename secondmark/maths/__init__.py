"""The tree, the grammar, evaluation, polynomials and the equivalence of equations."""
