"""Follows a congruence in one variable as it is simplified, by trying every residue."""

from fractions import Fraction

from secondmark.maths.tree import minus
from secondmark.steps.chains import Chain, Finding
from secondmark.steps.setting import Setting
from secondmark.steps.sides import value_of
from secondmark.steps.wording import Link

_MAX_MODULUS = 60


def judge_congruence(old: Chain, new: Chain, setting: Setting) -> Finding | None:
    if old.modulus != new.modulus or new.link not in (Link.REWRITTEN, Link.DEDUCED):
        return None
    before, after = _residues(old), _residues(new)
    if not before or not after or before[0] != after[0] or not before[1] or not after[1] or old.is_alternative:
        return None
    quote = f"“{new.sides[0]} ≡ {new.sides[-1]} (mod {new.modulus})”"
    if after[1] <= before[1]:
        return Finding(new.steps[-1], True, f"{quote} follows from the line before")
    if not before[1].isdisjoint(after[1]) or new.disowned or setting.has_own_arithmetic:
        return None
    truth = f"{before[0]} ≡ {' or '.join(map(str, sorted(before[1])))}"
    return Finding(new.steps[-1], False, f"{quote} does not follow: the line before makes {truth}")


def _residues(chain: Chain) -> tuple[str, set[int]] | None:
    """The variable, and the residues that satisfy the congruence."""
    left, right = chain.sides[0], chain.sides[-1]
    if not (left and right and left.whole and right.whole and chain.modulus.isdigit() and len(chain.modulus) < 3):
        return None
    modulus, names = int(chain.modulus), left.names | right.names
    is_polynomial = left.quotient and right.quotient and not left.has("div") and not right.has("div")
    if len(names) != 1 or not 1 < modulus <= _MAX_MODULUS or not is_polynomial or not set(chain.relations) <= set("=≡"):
        return None
    (name,) = names
    gaps = [value_of(minus(left.tree, right.tree), {name: Fraction(residue)}) for residue in range(modulus)]
    if any(type(gap) is not Fraction or gap.denominator != 1 for gap in gaps):
        return None
    return name, {residue for residue, gap in enumerate(gaps) if gap % modulus == 0}
