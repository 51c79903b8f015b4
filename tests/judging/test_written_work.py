"""What a pupil's working does to the grade. A row is `problem ‖ step ¦ step ‖ right answer`."""

import logging
import re
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from secondmark import Client
from secondmark.judging.work import Checked
from secondmark.steps import weigh_false_steps

UNTIDY = r"""
Solve 5x - 7 = 2x + 11 ‖ 5x-7=2x+11 -2x ¦ 3x-7=11 +7 ¦ 3x=18 /3 ¦ x=6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ 5x - 7 = 2x + 11   - 2x ¦ 3x - 7 = 11   + 7 ¦ 3x = 18   ÷ 3 ¦ x = 6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ 5x - 7 = 2x + 11 ¦ -2x ¦ 3x - 7 = 11 ¦ +7 ¦ 3x = 18 ¦ ÷3 ¦ x = 6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ 5x - 7 = 2x + 11 (-2x) ¦ 3x - 7 = 11 (+7) ¦ 3x = 18 (÷3) ¦ x = 6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ 5x-7=2x+11(-2x) ¦ 3x-7=11(+7) ¦ 3x=18(÷3) ¦ x=6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ 5x-7=2x+11 [-2x] ¦ 3x-7=11 [+7] ¦ 3x=18 [/3] ¦ x=6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ (-2x) 3x-7=11 ¦ (+7) 3x=18 ¦ (÷3) x=6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ -2x: 3x-7=11 ¦ +7: 3x=18 ¦ ÷3: x=6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ 3x-7=11 +7 both sides ¦ 3x=18 divide by 3 ¦ x=6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ 3x-7=11  3x=18  x=6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ 3x-7=11 3x=18 x=6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ 3x - 7 = 11 -> 3x = 18 -> x = 6 ‖ 6
Solve 5x - 7 = 2x + 11 ‖ 3x - 7 = 11 ¦ = 3x = 18 ¦ = x = 6 ‖ 6
Solve x/4 + 3 = 10 ‖ x/4 + 3 = 10 -3 ¦ x/4 = 7 x4 ¦ x = 28 ‖ 28
Solve x/4 + 3 = 10 ‖ x/4 + 3 = 10 ¦ -3 -3 ¦ x/4 = 7 ¦ x4 x4 ¦ x = 28 ‖ 28
Solve x/4 + 3 = 10 ‖ x/4 = 7 (x4) ¦ x = 28 ‖ 28
Solve x/4 + 3 = 10 ‖ x/4 = 7 ×4 ¦ x = 28 ‖ 28
Solve 2x + 3 > 9 ‖ 2x + 3 > 9 -3 ¦ 2x > 6 ÷2 ¦ x > 3 ‖ x>3
Solve 2x + 3 = 9 ‖ 2x + 3 = 9 ¦    -3  -3 ¦ 2x = 6 ¦ /2 /2 ¦ x = 3 ‖ 3
Solve 2x + 3 = 9 ‖ 2x + 3 = 9 ¦ -3 = -3 ¦ 2x = 6 ¦ x = 3 ‖ 3
Solve 2x + 3 = 9 ‖ 1) 2x + 3 = 9 ¦ 2) 2x = 6 ¦ 3) x = 3 ‖ 3
Solve 2x + 3 = 9 ‖ Step 1: 9 - 3 = 6 ¦ Step 2: 6 / 2 = 3 ‖ 3
Solve 2x + 3 = 9 ‖ 2x2+3=7 no ¦ 2x4+3=11 too big ¦ 2x3+3=9 yes ‖ 3
Solve 2x + 3 = 9 ‖ x=2 → 7 ¦ x=4 → 11 ¦ x=3 → 9 ✓ ‖ 3
Solve 2x + 3 = 9 ‖ x=2: 2(2)+3=7 ¦ x=4: 2(4)+3=11 ¦ x=3: 2(3)+3=9 ‖ 3
Solve 2x + 3 = 9 ‖ x=2 ¦ 2x+3=7 ¦ x=3 ¦ 2x+3=9 ‖ 3
Solve 2x + 3 = 9 ‖ x=2 too small ¦ x=4 too big ¦ x=3 ‖ 3
Solve 2x + 3 = 9 ‖ try 2: 2x2+3=7 ¦ try 3: 2x3+3=9 ‖ 3
Solve x^3 + x = 20 to 1 dp ‖ x=2 gives 10 ¦ x=3 gives 30 ¦ x=2.5 gives 18.125 ¦ x=2.6 gives 20.176 ‖ 2.6
Solve x^3 + x = 20 to 1 dp ‖ 2 = 10 low ¦ 3 = 30 high ¦ 2.6 = 20.18 ‖ 2.6
Expand and simplify (x + 3)(x - 5) ‖ x x x = x^2 ¦ x x -5 = -5x ¦ 3 x x = 3x ¦ 3 x -5 = -15 ‖ x^2-2x-15
Expand and simplify (x + 3)(x - 5) ‖ (x+3)(x-5) = x2 -5x +3x -15 ¦ = x2 -2x -15 ‖ x^2-2x-15
Expand and simplify (x + 3)(x - 5) ‖ x2 - 5x + 3x - 15 ¦ x2 - 2x - 15 ‖ x^2-2x-15
Expand 3(2y + 4) ‖ 3 x 2y = 6y ¦ 3 x 4 = 12 ‖ 6y+12
Expand 3y(y + 4) ‖ 3y x y = 3y2 ¦ 3y x 4 = 12y ‖ 3y^2+12y
Expand 2x(x + 4) ‖ 2x x x = 2x^2 ¦ 2x x 4 = 8x ‖ 2x^2+8x
Simplify a^3 × a^4 ‖ a3 x a4 = a7 ‖ a^7
Simplify 3a × 4b ‖ 3a x 4b = 12ab ¦ 3 x 4 x a x b = 12ab ‖ 12ab
Solve x^2 + 5x + 6 = 0 ‖ x2 + 5x + 6 = 0 ¦ (x+2)(x+3) = 0 ¦ x = -2 or x = -3 ‖ x=-2 or x=-3
Solve x^2 + 5x + 6 = 0 ‖ 2x3=6 2+3=5 ¦ (x+2)(x+3) = 0 ¦ x+2=0 x+3=0 ¦ x=-2 x=-3 ‖ x=-2 or x=-3
Solve 2x^2 = 50 ‖ 2x2 = 50 ¦ x2 = 25 ¦ x = ±5 ‖ x=5 or x=-5
The legs are 5 and 12. Find the hypotenuse. ‖ 52 + 122 = 169 ¦ sqrt 169 = 13 ‖ 13
The legs are 5 and 12. Find the hypotenuse. ‖ a2 + b2 = c2 ¦ 52 + 122 = c2 ¦ 25 + 144 = c2 ¦ c2 = 169 ¦ c = 13 ‖ 13
The legs are 5 and 12. Find the hypotenuse. ‖ 52 = 25 ¦ 122 = 144 ¦ 25+144=169=13 ‖ 13
A circle has radius 7 cm. Find its area. ‖ π x 72 = 153.9 ‖ 153.9
A circle has radius 7 cm. Find its area. ‖ 3.14 x 7 x 7 = 153.86 cm2 ‖ 153.9
A box is 2 m by 3 m by 4 m. Find its volume. ‖ 2m x 3m x 4m = 24m3 ‖ 24
Work out 2³ + 3² ‖ 23 + 32 = 8 + 9 = 17 ‖ 17
Write 4500 in standard form ‖ 4.5 x 1000 = 4.5 x 103 ‖ 4.5 x 10^3
Find 35% of 240 ‖ 10% = 24 ¦ 30% = 72 (x3) ¦ 5% = 12 ¦ 35% = 72 + 12 ¦ = 84 ‖ 84
Find 35% of 240 ‖ 10% = 240/10 = 24 ¦ 30% = 24 x 3 = 72 ¦ 5% = 24/2 ¦ 30% + 5% = 72 + 12 ‖ 84
Find 3/5 of 40 ‖ 1/5 = 40/5 = 8 ¦ 3/5 = 8 x 3 = 24 ‖ 24
Find 3/5 of 40 ‖ 1/5 = 8 3/5 = 24 ‖ 24
Work out 1/3 + 3/4 ‖ 1/3 = 4/12 3/4 = 9/12 ¦ 4/12 + 9/12 = 13/12 ‖ 13/12
Work out 1/3 + 3/4 ‖ 1/3 = 4/12 (x4) ¦ 3/4 = 9/12 (x3) ¦ 13/12 ‖ 13/12
Simplify 12/18 ‖ 12/18 = 6/9 (÷2) = 2/3 (÷3) ‖ 2/3
Share 84 in the ratio 3:4 ‖ 3+4=7 84/7=12 3x12=36 4x12=48 ‖ 36 and 48
Share 84 in the ratio 3:4 ‖ 7 parts = 84 ¦ 1 part = 84/7 = 12 ¦ 3 parts = 3 x 12 = 36 ¦ Ben 4 x 12 = 48 ‖ 36 and 48
2x+3y=13, 4x-y=5 ‖ (1) 2x+3y=13 ¦ (2) 4x-y=5 ¦ (2)x3 12x-3y=15 (3) ¦ (1)+(3) 14x=28 ¦ x=2 ¦ y=3 ‖ x=2, y=3
2x+3y=13, 4x-y=5 ‖ 2x+3y=13 ---(1) ¦ 4x-y=5 ---(2) ¦ 12x-3y=15 ...(3) ¦ (1)+(3) = 14x=28 ¦ x=2 ¦ y=3 ‖ x=2, y=3
2x+3y=13, 4x-y=5 ‖ 2x+3y=13 [1] ¦ 4x-y=5 [2] x3 ¦ 12x-3y=15 [3] ¦ 14x=28 ¦ x=2 ¦ y=3 ‖ x=2, y=3
2x+3y=13, 4x-y=5 ‖ 2x+3y=13 ¦ 4x-y=5 x3 ¦ 12x-3y=15 + ¦ 14x=28 ¦ x=2 ¦ y=3 ‖ x=2, y=3
2x+3y=13, 4x-y=5 ‖ eq1: 2x+3y=13 ¦ eq2: 4x-y=5 ¦ eq2 x 3: 12x-3y=15 ¦ eq1 + eq3: 14x=28 ¦ x=2 ¦ y=3 ‖ x=2, y=3
2x+3y=13, 4x-y=5 ‖ 2x+3y=13① ¦ 4x-y=5② ¦ ②×3+①：14x=28 ¦ x=2 ¦ y=3 ‖ x=2, y=3
2x+3y=13, 4x-y=5 ‖ 2x+3y=13(1) ¦ 4x-y=5(2) ¦ 14x=28 ¦ x=2 ¦ y=3 ‖ x=2, y=3
Work out 23 × 14 ‖ 20x10=200  20x4=80  3x10=30  3x4=12 ¦ 200+80+30+12=322 ‖ 322
Work out 156 ÷ 12 ‖ 15÷12=1 r3 ¦ 36÷12=3 ¦ 13 ‖ 13
Work out -3 × -4 + 2 ‖ -3 x -4 = 12 +2 = 14 ‖ 14
Find the nth term of 5, 8, 11, 14 ‖ 5 8 11 14 ¦ +3 +3 +3 ¦ 3n = 3 6 9 12 ¦ n=1: 3+2=5 ¦ 3n+2 ‖ 3n+2
How far in a minute at 90 km/hr? ‖ 90 \mathrm{~km} / \mathrm{hr} ¦ =\frac{90000}{60} \mathrm{~m} / \mathrm{min} ‖ 1500 m
Choose 3 of 10 ‖ C_3^{10}=\frac{10 \times 9 \times 8}{3 \times 2 \times 1}=120 ‖ 120
Work out 5 + 3 × 2 ‖ a) 3x2=6 b) 6+5=11 ‖ 11
Work out 5 + 3 × 2 ‖ Q3 3x2=6 ¦ Q3. 6+5=11 ‖ 11
Simplify 20/50 ‖ cross out the 0s ¦ 20/50 = 2/5 ‖ 2/5
Simplify 12/24 ‖ cancel the 2 ¦ 6/12 = 1/2 ‖ 1/2
Work out 47 + 38 - 16 ‖ 47+33=85 ¦ 85-16=69 ‖ 69
"""

SLIPS = r"""
Work out 47 + 38 - 16 ‖ 47+38=85 ¦ 85-16=68 ‖ 69
Work out 6 × 7 + 3 ‖ 6x7=42 ¦ 42+8=45 ‖ 45
Solve 3x + 6 = 21 ‖ 3x = 16 ¦ x = 5 ‖ 5
Solve 3x + 6 = 21 ‖ 3x + 6 = 27 ¦ 3x = 15 ¦ x = 5 ‖ 5
Solve 3x + 6 = 21 ‖ 3x = 15 ¦ x = 6 ‖ 5
Solve 3x + 6 > 21 ‖ 3x > 75 ¦ x > 5 ‖ x>5
Expand (x+3)(x-5) ‖ = x^2 - 5x + 3x - 15 ¦ = x^2 - 2x - 16 ‖ x^2-2x-15
Expand (x+3)(x-5) ‖ (x+3)(x-5) = x^2 - 5x + 8x - 15 ¦ = x^2 - 2x - 15 ‖ x^2-2x-15
Work out 1/3 + 3/4 ‖ 1/3 = 4/12 ¦ 3/4 = 8/12 ¦ 4/12+9/12=13/12 ‖ 13/12
Work out 17 ÷ 5 ‖ 17 ÷ 5 = 3 r 7 ‖ 3 r 2
Berechne 2,5 × 3 ‖ 2,5 × 3 = 1,5 ‖ 7,5
Find the mean of 15 and 8. ‖ (1578)/2 = 11.5 ‖ 11.5
A triangle twice as high as wide has area 72. How wide is it? ‖ x × 2x = 12 ¦ 2x^2 = 12 ¦ x^2 = 36 ¦ x = 6 ‖ 6
"""

LOOSE = r"""
Work out 1/3 + 3/4 ‖ 1/3 x4 = 4/12 ¦ 3/4 x3 = 9/12 ¦ 13/12 ‖ 13/12
Simplify 12/18 ‖ 12/18 ÷ 6 = 2/3 ‖ 2/3
Simplify 12:18 ‖ 12:18 ÷6 = 2:3 ‖ 2:3
Two angles of a triangle are 48° and 67°. Find the third. ‖ 48+67=115-180=65 ‖ 65
What is 108 divided by three fifths? ‖ (88 + 20) = 0.6 = 180 ‖ 180
"""

NOT_RESTED_ON = r"""
Work out 47 + 38 - 16 ‖ 47+38=715 ¦ 47+38=85 ¦ 85-16=69 ‖ 69
Work out 47 + 38 - 16 ‖ 47+38=72 ¦ 72-16=56 ¦ 47+38=85 ¦ 85-16=69 ‖ 69
Solve 3x + 6 = 21 ‖ 3x = 27 ¦ x = 9 ¦ 3x = 15 ¦ x = 5 ‖ 5
Solve 3x + 6 = 21 ‖ 3x + 6 = 21 ¦ 3x = 27 ¦ 3x + 6 = 21 ¦ x + 2 = 7 ¦ x = 5 ‖ 5
Solve 3x + 6 = 21 ‖ 3x = 15 ¦ x = 5 ¦ check 3 x 5 + 6 = 33 ‖ 5
A box is 3 by 4 by 5. Find its volume. ‖ 3+4+5=27 ¦ 3x4x5=60 ‖ 60
"""

RESTED_ON = r"""
Cut 3 m into 4 equal pieces. How long is one? ‖ 3 ÷ 4 = 0.85 ¦ 0.85 - 0.1 = 0.75 ‖ 0.75
Simplify 16/64 ‖ 16/64 ¦ cross out the 6 on top and the 6 on the bottom ¦ 1/4 ‖ 1/4
Simplify 19/95 ‖ cancel the 9s ¦ 19/95 = 1/5 ‖ 1/5
Simplify 26/65 ‖ 26/65 = 2/5 (the 6s cancel) ‖ 2/5
Work out 23 × 4 + 9 ‖ 23 x 4 = 82 ¦ 82 + 9 = 101 ‖ 101
Work out 50 - 17 - 8 ‖ 50 - 17 = 32 ¦ 32 - 8 = 25 ‖ 25
Work out 50 - 17 - 8 ‖ 50 - 17 = 32 ¦ 32 - 7 = 25 ‖ 25
Work out 7 × 8 - 6 × 7 ‖ 7x8=54 ¦ 6x7=40 ¦ 54-40=14 ‖ 14
Work out -3 × -4 ÷ -2 × -1 ‖ -3 × -4 = -12 ¦ -12 ÷ -2 = 6 ¦ 6 × -1 = 6 ‖ 6
Solve 2x - 4 = 10 ‖ 2x = 6 ¦ x = 3 ¦ x = 3 + 4 = 7 ‖ 7
Solve 2(x + 3) = 14 ‖ 2x + 3 = 14 ¦ 2x = 8 ¦ x = 4 ‖ 4
Solve 2(x + 3) = 14 ‖ 2x + 3 = 14 ¦ 2x = 11 ¦ x = 4 ‖ 4
Solve 3 - x = 8 ‖ x = 8 - 3 ¦ x = -5 ‖ -5
Solve 3 - x = 8 ‖ -x = -5 ¦ x = -5 ‖ -5
Solve 4x = 2 ‖ x = 4/2 ¦ x = 0.5 ‖ 0.5
Solve 3x + 6 = 21 ‖ 3x = 27 ¦ x = 5 ‖ 5
Solve 3x + 6 = 21 ‖ 3x = 21 + 6 ¦ 3x = 15 ¦ x = 5 ‖ 5
Solve 3x + 6 = 21 ‖ 3x = 27 ¦ x = 9 - 4 ¦ x = 5 ‖ 5
Simplify (2x + 6)/2 ‖ (2x+6)/2 = x + 6 ¦ x + 6 = x + 3 ‖ x+3
Work out sqrt(9 + 16) - 2 ‖ sqrt(9+16) = 3 + 4 = 7 ¦ 7 - 4 = 3 ‖ 3
Work out 12 - 5 ‖ 12 + 5 = 7 ‖ 7
Work out 5 - 12 + 20 ‖ 5 - 12 = 7 ¦ 20 - 7 = 13 ‖ 13
Expand (x+2)^2 - (x-2)^2 ‖ (x+2)^2 = x^2 + 4x + 2 ¦ (x-2)^2 = x^2 - 4x + 2 ¦ x^2+4x+2-x^2+4x-2 = 8x ‖ 8x
A rectangle is 6 by 4. Find its perimeter. ‖ 6 x 4 = 20 ‖ 20
A rectangle is 6 by 4. Find its perimeter. ‖ 6 + 4 = 20 ‖ 20
Find the mean of 4, 8 and 9. ‖ 4+8+9=28 ¦ 28/4=7 ‖ 7
"""

UNCLEAR = r"""
The legs are 5 and 12. Find the hypotenuse. ‖ 5^2 = 10 ¦ 12^2 = 24 ¦ 10+24=34 ¦ I remember 5 12 13 ‖ 13
Work out 3 + 4 × 2 ‖ = 7 × 2 ¦ = 14 ‖ 11
Solve 3x + 6 = 21 ‖ 3x = 27 ¦ x = 9 ‖ 5
Work out 1/2 + 1/3 ‖ 1/2 + 1/3 = 2/5 ‖ 5/6
Work out 3 × 4 + 9 - 9 ‖ 3 × 4 = 12 ¦ 12 + 9 = 24 ¦ 24 - 12 = 12 ‖ 12
Share 2304 among 96. ‖ 23045 ÷ 9601 = 24 ‖ 24
"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    with Client(state_dir=tmp_path_factory.mktemp("state")) as client:

        def grade(row, key=None):
            problem, work, answer = row.split(" ‖ ")
            return client.grade(problem, key=key or answer, answer=answer, work=work.replace(" ¦ ", "\n"))

        yield grade


def rows(table):
    return pytest.mark.parametrize("row", table.strip().splitlines())


@rows(UNTIDY)
def test_untidy_sound_work_is_correct_with_no_note(grade, row):
    result = grade(row)
    assert result.grade == "correct"
    assert "In step" not in result.reason


@pytest.mark.parametrize(
    ("row", "note"),
    [
        (row, note)
        for table, note in ((SLIPS, "slip of the pen"), (LOOSE, "loose notation"), (NOT_RESTED_ON, "does not rest"))
        for row in table.strip().splitlines()
    ],
)
def test_a_false_line_that_the_answer_does_not_rest_on_gets_only_a_note(grade, row, note):
    result = grade(row)
    assert (result.grade, result.process, result.first_wrong_step, result.hint) == (
        "correct",
        "not_checked",
        None,
        None,
    )
    assert note in result.reason
    assert any(note in step.reason for step in result.steps)
    assert False not in [step.valid for step in result.steps]


@rows(RESTED_ON)
def test_a_right_answer_by_way_of_a_false_line_is_a_process_error(grade, row):
    result = grade(row)
    assert (result.grade, result.process) == ("process_error", "invalid")
    assert result.steps[result.first_wrong_step - 1].valid is False


@rows(UNCLEAR)
def test_the_work_goes_to_review_where_it_cannot_be_told(grade, row):
    result = grade(row)
    assert (result.grade, result.look_at) == ("needs_review", "work")


def test_the_documented_examples_get_their_grades(grade):
    page = (Path(__file__).parents[2] / "docs" / "steps.md").read_text(encoding="utf-8")
    section = page.partition("## A false step with a right answer\n")[2].partition("\n## ")[0]
    table = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ")][1:]
    assert len(table) >= 8
    for kind, expected, problem, work, answer in table:
        result = grade(" ‖ ".join([problem, " ¦ ".join(re.findall("`([^`]+)`", work)), answer]))
        assert (f"`{result.grade}`", "In step" in result.reason) == (expected, True), kind


def test_with_a_wrong_answer_the_slip_is_still_shown(grade):
    result = grade("Solve 3x + 6 = 21 ‖ 3x = 16 ¦ x = 5 ¦ so 50 ‖ 50", key="5")
    assert (result.grade, result.process, result.first_wrong_step) == ("incorrect", "invalid", 1)
    assert "slip" not in result.reason


def test_a_slip_does_not_hide_a_later_error(grade):
    result = grade("Work out 6 × 7 + 30 - 9 ‖ 6 × 7 = 47 ¦ 42 + 30 = 81 ¦ 81 - 18 = 63 ‖ 63")
    assert (result.grade, result.first_wrong_step) == ("process_error", 2)


def test_a_stored_check_with_no_notes_keeps_its_false_step():
    step = {"step": 1, "text": "6 × 7 = 47", "valid": False, "reason": "is false", "checked_by": "exact"}
    stored = Checked.model_validate({"steps": [step], "process": "invalid", "certain": True})
    assert stored.forgiven() == stored


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(21, 60), st.integers(21, 39), st.integers(11, 19), st.sampled_from([-10, -1, 1, 10]))
def test_a_miswritten_result_costs_marks_exactly_when_it_is_built_on(grade, a, b, c, slip):
    total, answer = a + b, a + b - c
    written = total + slip
    assume(
        len({a, b, c, total, written, answer}) == 6
        and written < 100
        and (abs(slip) == 10 or written // 10 == total // 10)
    )
    start = f"Work out {a} + {b} - {c} ‖ {a} + {b} = {written}"
    assert grade(f"{start} ¦ {total} - {c} = {answer} ‖ {answer}").grade == "correct"
    assert grade(f"{start} ¦ {written} - {c} = {answer} ‖ {answer}").grade == "process_error"


_PIECES = r"x y 0 1 2 12 72 0.5 = = = < ≈ + - × / ÷ ^ ( ) % : r sqrt ± ,"
_LINES = st.lists(st.sampled_from([*_PIECES.split(), " "]), max_size=9).map("".join)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(_LINES, max_size=3), _LINES)
def test_no_work_or_answer_makes_the_weighing_fail(lines, answer):
    failures = []
    handler = logging.Handler()
    handler.emit = failures.append
    logging.getLogger("secondmark.steps").addHandler(handler)
    try:
        weigh_false_steps(["2x = 72", "x = 12 + 1", *lines], "Solve 2x + 1 = 13", answer, {1, 2, 3, 4, 5})
    finally:
        logging.getLogger("secondmark.steps").removeHandler(handler)
    assert failures == []
