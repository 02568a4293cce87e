"""Formulas for the corner count, from the numbers of distances with each residue.

Let R(x) have those m numbers as its coefficients. The count after n throws is the mean of R(w)**n over the
m-th roots of unity w (lesson 03b), and both formulas follow from that.
"""

from collections import Counter
from collections.abc import Sequence

import sympy

from ..progress import progress
from . import cyclic

FACTORED_DEGREE = 12  # Factoring only makes a formula prettier, and can take very long past this.


def generating_function(residues: Sequence[int], z: sympy.Expr) -> sympy.Expr:
    """The corner counts as one fraction, from the row for one throw.

    >>> generating_function([1, 1, 0, 1], sympy.Symbol("z")).series(n=5)  # lesson 02's toy
    1 + z + 3*z**2 + 7*z**3 + 21*z**4 + O(z**5)
    """
    period = len(residues)
    walks, counts = cyclic.fold([(0, 1)], period), [1]
    for _ in range(period):
        walks = cyclic.product(walks, residues)
        counts.append(int(walks[0]))
    # period * counts[k] is the sum of the k-th powers of the values R(w). Newton's identities turn such sums
    # into the coefficients of the product of all 1 - R(w) z.
    product = [1]
    for k in range(1, period + 1):
        product.append(-period * sum(counts[i] * product[k - i] for i in range(1, k + 1)) // k)
    t = sympy.Dummy()
    below = sympy.Poly(product[::-1], t).sqf_part()  # Each value is a simple pole, however often it occurs.
    below *= below.TC()  # The constant term was 1 or -1.
    above = sympy.Poly(counts[::-1], t).mul(below).slice(0, period)
    factors = [below]
    if below.degree() <= FACTORED_DEGREE:
        factors = [factor * factor.TC() for factor, _ in below.factor_list()[1]]
    return above.as_expr(z) / sympy.Mul(*(factor.as_expr(z) for factor in factors))


def closed_form(residues: Sequence[int], n: sympy.Expr) -> sympy.Expr:
    """The corner count as a sum of n-th powers, from the row for one throw.

    >>> closed_form([1, 1, 0, 1], sympy.Symbol("n"))  # lesson 02's toy
    (-1)**n/4 + 3**n/4 + 1/2
    """
    period = len(residues)
    w = sympy.Dummy()
    # Remainders by the cyclotomic polynomial write equal values alike, and whole numbers as whole numbers.
    cyclotomic = sympy.cyclotomic_poly(period, w, polys=True)
    values: Counter[tuple[int, ...]] = Counter()
    for j in range(period):
        value = cyclic.fold(((j * r, count) for r, count in enumerate(residues)), period)
        values[tuple(sympy.Poly(value[::-1], w).rem(cyclotomic).all_coeffs()[::-1])] += 1
    roots = [sympy.exp(2 * sympy.pi * sympy.I * k / period) for k in range(cyclotomic.degree())]
    if 24 % period == 0:  # These roots need nothing worse than the square roots of 2 and 3.
        roots = [sympy.expand_complex(root) for root in roots]
    terms = [
        sympy.Rational(times, period) * sympy.Add(*(c * root for c, root in zip(value, roots))) ** n
        for value, times in progress(values.items(), len(values), "Writing the terms")
    ]
    return sympy.Add(*terms)
