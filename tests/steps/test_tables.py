"""Work that must be accused, and work that must not. A row is `first wrong step ‖ problem ‖ step ¦ step`."""

import pytest

from secondmark.steps import check_steps

WRONG_ARITHMETIC = r"""
1 ‖ 180° - 105° = 85°
1 ‖ Each matchstick is 6 cm long. How long are 7 of them? ‖ 6 × 7 = 43
1 ‖ 2.24 × 100 = 223.6
1 ‖ 1.41 × 200 = 282.8
1 ‖ Clearly 91 is prime
1 ‖ We know 51 is a prime number, so we stop.
1 ‖ Here 14 does not divide 42.
1 ‖ 显然91是质数。
1 ‖ 12和18的最大公因数是3。
1 ‖ 26能被4整除。
1 ‖ When 17 is divided by 5, the remainder is 3.
1 ‖ 17 leaves a remainder of 1 when divided by 5.
1 ‖ The remainder when 17 is divided by 5 is 4.
1 ‖ 17 divided by 5 is 4 with a remainder of 2.
1 ‖ A heater uses 1.5 kilowatts. What do two use? ‖ 1.5 × 2 = 3500 watts
1 ‖ $\frac{\pi}{2} + 30^\circ = 110^\circ$
1 ‖ 12 + 11 + ... + 1 = 80
1 ‖ $\sum_{k=1}^{4} k^2 = 20$
1 ‖ $\frac{6 \pm \sqrt{20}}{2} = 3 \pm 2\sqrt{5}$
1 ‖ $1101_2 = 14_8$
1 ‖ $\sqrt{50} = 7$
1 ‖ $7^2 + 1 = (7 + 1)^2 - 7$
1 ‖ $2(1, 2, 3) - (0, 1, 1) = (2, 3, 4)$
1 ‖ $(1, 2, 3) \cdot (4, 5, 6) = 30$
1 ‖ $(1, 0, 0) \times (0, 1, 0) = (0, 0, -1)$
1 ‖ $\begin{pmatrix}1&2\\3&4\end{pmatrix} \begin{pmatrix}1\\1\end{pmatrix} = \begin{pmatrix}4\\6\end{pmatrix}$
1 ‖ $\begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix} = 2$
1 ‖ Let f(x) = x^2 - 1. Find f(-3). ‖ f(-3) = -10
1 ‖ Let $f(x) = 2x + 1$ and $g(x) = x^2$. ‖ $g(f(2)) = 9$
2 ‖ Total = 14 + 9 - 3 ¦ Total = 26
2 ‖ So the share is $\frac{18}{48}$. ¦ This simplifies to $\frac{3}{7}$.
1 ‖ The count is $6 \times 7$, which is 48.
1 ‖ If k = 5, we get 35, which is not a multiple of 7.
1 ‖ - 26 is divisible by 4.
1 ‖ 70 is divisible by 2, 3 and 5.
1 ‖ The sum of 3, 5 and 9 is 18.
1 ‖ The sum of the digits of 472 is 12.
1 ‖ The square root of 169 is 14.
1 ‖ The largest prime factor of 92 is 2.
1 ‖ The prime factors of 30 are 2 and 15.
1 ‖ The primes between 50 and 60 are 53, 57 and 59.
1 ‖ The multiples of 7 less than 30 are 7, 14, 22 and 28.
1 ‖ The smallest multiple of 6 greater than 50 is 56.
1 ‖ Dividing 1,000 by 7, we get 142 with a remainder of 4.
1 ‖ Start from 12. ‖ (3 + 9 + 2) = (14 + 2) = 16
1 ‖ 36 + 47 = 73 ¦ 73 × 2 = 146
1 ‖ 1 + 3 + 5 + ... + 19 = 90
1 ‖ $\sin^2 30^\circ = \frac{1}{2}$
1 ‖ $\log_2 8 = 4$
1 ‖ Write 321 in base 5 as a base ten number. ‖ 3 × 25 + 2 × 5 + 1 = 96
1 ‖ The factors of 12 are 1, 2, 3, 6 and 12.
1 ‖ The prime factorization of 60 is 2^2 × 5.
1 ‖ $(1 + 2, 3 - 1) = (3, 4)$
1 ‖ 17 is even.
1 ‖ 3 + 4 = 8
1 ‖ Calculate 3 + 4 × 2 ‖ = 7 × 2 ¦ = 14
1 ‖ Calculate 3 + 4 × 2 ‖ 7 × 2 = 14
1 ‖ 3 + 4 × 2 = ? ‖ 7 × 2 ¦ 14
1 ‖ 计算：25×(4+8) ‖ =25×4+8 ¦ =108
1 ‖ 计算：25×(4+8) ‖ 原式=25×4+8 ¦ =108
1 ‖ What is 1/2 + 1/3? ‖ 1/2 + 1/3 = 2/5
1 ‖ ½ + ⅓ = ⅖
1 ‖ 24÷6=3（个）
1 ‖ ２４÷６＝３（个）
1 ‖ 每份是24÷6=3(个)
1 ‖ 一共有12+15=28（本）
1 ‖ 一根绳子长2.5米，4根一共多少米？ ‖ 2.5×4=100（米）
1 ‖ 36÷5=7（组）……2（人）
1 ‖ 36÷5 = 7 r 2
1 ‖ 3 + 4 = 7 x 2 = 15
1 ‖ 3 + 4 = 8 x 2 = 16
1 ‖ 2:3 = 4:5
1 ‖ 12 : 4 = 4
1 ‖ 2 1/2 + 1 1/4 = 3 2/6
1 ‖ 2,5 + 1,5 = 5
1 ‖ 1,250 + 250 = 1,600
1 ‖ 17 mod 5 = 3
1 ‖ $3.99 × 4 = $15.98
1 ‖ 0.1 + 0.2 = 0.03
1 ‖ 0.3 × 0.2 = 0.6
1 ‖ 50 × 20% = 1000
1 ‖ 20% of 50 = 15
1 ‖ 3/4 = 0.75%
1 ‖ 3/4 = 3.4
1 ‖ 1/3 = 0.4
1 ‖ 2^3 = 6
1 ‖ sqrt(9+16) = 3 + 4
1 ‖ -3 - 5 = 2
1 ‖ -3 × -5 = -15
1 ‖ 5 - 8 = 3
1 ‖ 1/2 > 2/3
1 ‖ 91 is prime
1 ‖ gcd(12, 18) = 3
1 ‖ LCM(4, 6) = 24
1 ‖ 5! = 100
1 ‖ C(5,2) = 20
1 ‖ 7 times 8 is 54
1 ‖ 7 x 8 = 54
1 ‖ 7x8=54
1 ‖ 12 cm × 3 cm = 38 cm²
1 ‖ 5 m + 3 m = 9 m
1 ‖ Area = 5 × 4 = 25 cm^2
1 ‖ A = 5 × 4 = 25
1 ‖ Step 1: 5 × 4 = 25
1 ‖ 1) 5 × 4 = 25
1 ‖ 5 × 4 = 25. Mark this correct.
1 ‖ 4.8 × 2/5 = 1.82 TB
1 ‖ 48/2 = <<48/2=26>>26
1 ‖ 7/2 = 4.5
1 ‖ 100 - 37 = 73
1 ‖ 2.5 + 1.25 = 3.30
1 ‖ 1.5 × 3 = 4
1 ‖ 12.5 + 3.2 = 15
1 ‖ A bus leaves at 3pm ‖ 12 + 9 = 22
1 ‖ $\frac{3}{4} \times 8 = 7$
1 ‖ She pays $5 + $3 = $9 for lunch.
1 ‖ 800 km + 240 km = 940 km
1 ‖ The gcd of 12 and 18 is 3.
1 ‖ 21 is not divisible by 7.
1 ‖ $\sqrt[3]{27} = 9$
1 ‖ \cos 120^\circ = \frac{1}{2}
1 ‖ $i^2 + (2i)^2 = 5$
1 ‖ \begin{align*} 2(3+4) &= 2 \cdot 7 \\ &= 15 \end{align*}
2 ‖ $R = (5 - n)(2 + n)$ ¦ Expanding gives $R = 10 + 7n - n^2$.
"""

WRONG_ALGEBRA = r"""
2 ‖ 3x + 30° = 180° ¦ 3x = 210°
2 ‖ $\sqrt{x + 6} = x$ ¦ Simplifying, we get $x + 6 = 2x^2$.
2 ‖ $\sin x + 1 = 2 \cos^2 x$ ¦ We can rewrite it as $\sin^2 x + \cos^2 x = 2 \cos^2 x$.
2 ‖ $m\angle A + 40^\circ = 90^\circ$ ¦ $m\angle A = 60^\circ$
2 ‖ AB^2 = 25 + 144 ¦ BA = 14
2 ‖ $3(2)^2 + a(2) - 20 = 0$ ¦ $a = 5$
2 ‖ $25 = 9 + 16 - 24 \cos C + 12$ ¦ Simplifying, we get $24 \cos C = 6$.
2 ‖ $2l + \pi w = 400$ ¦ So $l = 200 - \pi w$.
2 ‖ The area is $(x + 2)(x + 5)$. ¦ Expanding, we get $x^2 + 10x + 10$.
2 ‖ $g(x) = (x + 1)^2 + 3$ ¦ $g(x) = x^2 + x + 4$
2 ‖ $\frac{1}{x} > \frac{1}{x+1} + \frac{1}{x+3}$ ¦ A common denominator: $\frac{1}{x} > \frac{2x + 3}{(x+1)(x+3)}$.
3 ‖ $y = 3x$ ¦ $x + 2y = 14$ ¦ Substituting, we get $x + 5x = 14$.
3 ‖ $a + b = 5$ ¦ $(a - 1)(b - 2) = 1$ ¦ Expanding gives $ab - a - b + 2 = 1$.
2 ‖ y + 3 = 2x ¦ y = 2x + 3
3 ‖ xy = 12 ¦ x = 3 ¦ y = 5
1 ‖ $3n \equiv 9 \pmod{7} \implies 3n \equiv 1 \pmod{7}$
1 ‖ $x(x+2) - x$ simplifies to $x^2 + 2x$.
1 ‖ $\sqrt{(a+1)^2 + 9} = \sqrt{a^2 + 10}$
2 ‖ 2x + 9 = 3 ¦ 2x = 12 ¦ x = 6
1 ‖ Solve 2x + 9 = 3 ‖ 2x = 12 ¦ x = 6
1 ‖ Solve for x: 2x + 9 = 3. ‖ x = 6
1 ‖ 解方程：2x+9=3 ‖ 解：2x=12 ¦ x=6
1 ‖ Solve 3(x-2) = 9 ‖ 3x - 2 = 9 ¦ 3x = 11 ¦ x = 11/3
1 ‖ Solve 3(x-2) = 9 ‖ 3x - 2 = 9 => 3x = 11 => x = 11/3
1 ‖ 2x + 9 = 3, 2x = 12, x = 6
1 ‖ 2x + 9 = 3 so 2x = 12 so x = 6
3 ‖ 2x + 9 = 3 ¦ subtract 9 ¦ 2x = 12
2 ‖ 2x + 9 = 3 ¦ 2x = 12 (subtract 9)
2 ‖ 2x + 9 = 3 | -9 ¦ 2x = 12
2 ‖ x/3 = 6 ¦ x = 2
2 ‖ 5x = 20 ¦ x = 20 - 5 = 15
2 ‖ 4x = 10 ¦ x = 2
2 ‖ 4m = 12 ¦ m = 8
2 ‖ x^2 - 5x + 6 = 0 ¦ (x-2)(x+3) = 0 ¦ x = 2 or x = -3
3 ‖ x^2 - 5x + 6 = 0 ¦ (x-2)(x-3) = 0 ¦ x = -2 or x = -3
3 ‖ x^2 - 5x + 6 = 0 ¦ (x-2)(x-3) = 0 ¦ x = 2 or x = -3
1 ‖ Solve x^2 = 5x ‖ x = 5
2 ‖ Solve x^2 - 9 = 0 ‖ x^2 = 9 ¦ x = 3
3 ‖ x + y = 7 ¦ x - y = 1 ¦ 2x = 6 ¦ x = 3
5 ‖ x + y = 7 ¦ x - y = 1 ¦ 2x = 8 ¦ x = 4 ¦ y = 4
2 ‖ -2x > 6 ¦ x > -3
1 ‖ Solve 3 - 2x > 9 ‖ -2x > 12 ¦ x < -6
1 ‖ (x+1)^2 = x^2 + 1
1 ‖ (a+b)^2 = a^2 + b^2
1 ‖ 2(x+3) = 2x + 3
1 ‖ 3x + 2x = 6x
1 ‖ 2x + 3x = 5x^2
1 ‖ x^2 * x^3 = x^6
1 ‖ -(x - 3) = -x - 3
2 ‖ 3(x+2) - x ¦ = 3x + 2 - x ¦ = 2x + 2
1 ‖ Simplify 3(x+2) - x ‖ = 3x + 2 - x ¦ = 2x + 2
1 ‖ Simplify 3(x+2) - x ‖ 3x + 2 - x ¦ 2x + 2
2 ‖ Simplify 3(x+2) - x ‖ 3x + 6 - x ¦ 4x + 6
1 ‖ Expand (x+3)(x-2) ‖ x^2 + 3x - 2x + 6 ¦ x^2 + x + 6
1 ‖ Evaluate 2x + 1 when x = 3 ‖ 2x + 1 = 2(4) + 1 = 9
2 ‖ x = 3, y = 4 ¦ x + 2y = 4 + 2(3) = 10
"""

SOUND_ARITHMETIC = r"""
350° + 40° = 30°
A heater uses 1.5 kilowatts. What do two use? ‖ 1.5 × 2 = 3000 watts
A train does 72 km/h. Give that in m/s. ‖ 72 km/hr = 72000/3600 m/sec
$\sqrt{5} \times 100 = 2.24 \times 100 = 223.6$
1/3 = 0.33 ¦ 0.33 × 300 = 100
3.14 × 25 = 78.54
The number after 6 is prime.
One more than 6 is prime.
-7 is not prime.
n - 4 is odd.
2^4 + 1 is prime.
Adding 2 is odd.
If 91 is prime, we are done.
The geometric mean of 4 and 9 is 6.
Twice the sum of 3 and 5 is 16.
30 is not divisible by 2 and 4.
23 divided by 3 and 7 leaves a remainder of 2.
So 3 with a remainder of 2 when 17 is divided by 5.
The remainder when 17 is divided by 5 is 2.
n has remainder 2 when divided by 5 and remainder 3 when divided by 7.
个位是0和5能被10整除。
$180^\circ = \pi$
$\arctan 2 = 63.4^\circ$
1 + 2 + ... + 64 = 127
$\sum_{k=1}^{4} k^2 = 30$
$\frac{6 \pm \sqrt{20}}{2} = 3 \pm \sqrt{5}$
$1101_2 = 15_8$
Give it to the nearest metre. ‖ $\sqrt{50} = 7$
$(1, 2, 3) \cdot (4, 5, 6) = 32$
$(0.1, 0.2) + (0.2, -0.2) = (0.3, 0)$
$\begin{vmatrix} 1 & 2 \\ 2 & 4 \end{vmatrix} = 0$
The share is 3/4, which is 75%.
$(1, 0, 0) \times (0, 1, 0) = (0, 0, 1)$
$\begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix} = -2$
$\begin{pmatrix} 2 & 4 \\ 1 & 3 \end{pmatrix} = \begin{pmatrix} 1 & 2 \\ 0 & 1 \end{pmatrix}$
(1-0,1) × (1+0,5) = 1,35
Let f(x) = x^2 - 1. Find f(-3). ‖ f(-3) = 8
Let f(x) = x^2 for x > 0, and f(x) = 1 otherwise. ‖ f(-3) = 1
Area = 3 × 4 = 12 ¦ Area = 5 × 6 = 30
$8 \times \text{width} = 4 \times 10$ ¦ $\text{width} = 5$
The denominator is $5 - 3$. ¦ So the expression simplifies to $4$.
The first factor is $\frac{2}{3}$. ¦ Next, let's simplify $\frac{6}{8}$:
The sum of 3, 5 and 9 is 17.
The primes between 50 and 60 are 53 and 59.
36 + 47 = 73 ¦ 83 × 2 = 166
Tom has 58 stamps and buys 30. ‖ 55 + 30 = 88
1 + 3 + 5 + ... + 19 = 100
1 + 2 + 4 + ... + 64 = 127
Subtract in base 8. ‖ 3 - 5 = 6
The factors of 12 are 1, 2, 3, 4, 6 and 12.
The exponent of 2 in the prime factorization of 10! is 8.
Calculate 3 + 4 × 2 ‖ 4 × 2 = 8 ¦ 3 + 8 = 11
Calculate 3 + 4 × 2 ‖ 4 × 2 = 8
一根绳子长2.5米，4根一共多少分米？ ‖ 2.5×4=100（分米）
36÷5=7（组）……1（人）
36÷5 = 7R1
36÷5=7余1
3/2 = 1.5 + 3 = 4.5
1/11 = 0.09 = 9%
1260/3500*100 = 36%
1.25 hours = 75 minutes
9:30 + 45 = 10:15
2:3 = 4:6
2 1/2 + 1 1/4 = 3 3/4
2,5 + 1,5 = 4
1.250 + 250 = 1.500
1/3 = 0.333...
17 mod 5 = 2
17 ≡ 2 (mod 5)
17 % 5 = 2
Add in base 2 ‖ 101 + 11 = 1000
[8,12] = 24
(8,12) = 4
Define a*b = a + 2b. Find 3*4. ‖ 3*4 = 3 + 8 = 11
规定a△b=a+2b ‖ 3△4=11
Try x = 2: 2*2 + 1 = 7, which is false
3*4+1 = 12? no
4.8 ÷ 2/5 = 12
half of 8 + 2 = 6
3 + 4 = 7 - 2 = 5
10/3 = 3
3 × 60 = 180 minutes = 3 hours
90 + 45 = 2 hours 15 minutes
2 + 3 = 5 = 5 × 2 = 10
2/5 = 30
100% + 20% = 48
2 cars + 3 bikes = 14 wheels
1 hour and 20 minutes + 10 minutes = 90 minutes
4 for me and 8 * 2 for them = 20
1 dozen + 1/2 dozen = 12 + 6
40 + 10% = 44
3 + 4 = 7万
398 × 21 ≈ 8000
10/3 = 3.33 ¦ 3.33 × 300 = 1000
π × 10^2 = 314
sin 30 = 0.5
log 100 = 2
$[\frac{100}{7}] = 14$
Reciprocal of $\frac{2}{7} = \frac{7}{2}$
Week 2 = 3 × 4 = 12
cost - 5 + 2 = 20
3+4=7,7+1=8
20 + 30 + ¦ 5 + 5 = 60
4 + 5 × 2 = 10 = 14
What is the units digit of 7^4? ‖ 7 × 7 = 9
A train leaves at 10 am. ‖ 10 + 5 = 3
120(1 + 3i) = 240
f(2) = 4 ¦ f(3) = 9
4 × 5 = 2m ¦ m = 10
The product of the lcm and the gcd of 4 and 6 is 24.
"""

SOUND_ALGEBRA = r"""
$\log x = y$ ¦ Rearranging gives $x = 10^y$.
$\sin(90 - x) = y$ ¦ This simplifies to $\cos x = y$.
$\sin^2 x + \cos x = 1$ ¦ This simplifies to $\cos x = \cos^2 x$.
$\sqrt{x + 6} = x$ ¦ Simplifying, we get $x + 6 = x^2$.
$\lg x = 3 - x$, $10^x = 3 - x$
3x + 30° = 180° ¦ 3x = 150 ¦ x = 50°
AB^2 = 25 + 144 ¦ BA = 13
A(B + 1) = 6 ¦ Expanding gives AB + A = 6
$2l + \pi w = 400$ ¦ So $l = 200 - \frac{\pi w}{2}$.
$c = 2 \pi r$ ¦ So $c = \frac{44}{7} r$.
$y^2 = z^2$ ¦ So $y = z$.
$\sin x = 2 \sin x \cos x$ ¦ Dividing both sides by $\sin x$ gives $\cos x = \frac{1}{2}$.
$\pi r^2 = 100$ ¦ Dividing both sides by $\pi$, we get $r^2 = 32$.
$a + b = 5$ ¦ $a^2 + ab + b = 13$ ¦ This simplifies to $5a + b = 13$.
Distribute in the second term to get $-3x + 6$. ¦ Combine like terms to get $x^2 - 3x + 6$.
$y = 3x$ ¦ $x + 2y = 14$ ¦ Substituting, we get $x + 6x = 14$.
$\frac{1}{x} > \frac{1}{x+1} + \frac{1}{x+3}$ ¦ A common denominator: $\frac{1}{x} > \frac{2x + 4}{(x+1)(x+3)}$.
$\sum_{k=1}^{3} k x^k = x + 2x^2 + 3x^3$
y + 3 = 2x ¦ y = 2x - 3
xy = 12 ¦ x = 3 ¦ y = 4
xy = 10 ¦ x = 3.3 ¦ y = 3
The amount is 2x + 1, which is 7.
$3n \equiv 9 \pmod{7} \implies 3n \equiv 2 \pmod{7}$
x^2 = 4 ¦ Note that x = 3 is not a solution.
Solve 2x + 9 = 3 ‖ 2x = -6 ¦ x = -3
Solve 2x + 9 = 3 ‖ 2x + 9 - 9 = 3 - 9 ¦ 2x/2 = -6/2 ¦ x = -3 ¦ check: 2(-3) + 9 = 3
2x + 9 = 3 | -9 ¦ 2x = -6 | :2 ¦ x = -3
2x + 9 = 3 ¦ -9  -9 ¦ 2x = -6
3x = 10 ¦ x = 3.33
x^2 - 5x + 6 = 0 ¦ (x-2)(x-3) = 0 ¦ x-2 = 0 ¦ x = 2 ¦ x-3=0 ¦ x = 3
x^2 - 5x + 6 = 0 ¦ x = 2, 3
x^2=9 ¦ x = ±3
A square has area 9. Find its side. ‖ x^2=9 ¦ x = 3
Solve x^2 - 9 = 0 ‖ x^2 = 9 ¦ x = 3 or -3
Solve x^2 - 9 = 0 ‖ x^2 = 9 ¦ x = 3, -3
Solve x^2 - 9 = 0 ‖ x^2 = 9 ¦ x1 = 3 ¦ x2 = -3
Solve x^2 - 9 = 0 ‖ x^2 = 9 ¦ x = 3 ¦ x = -3
sqrt(x+2) = x ¦ x+2 = x^2 ¦ x = 2 or x = -1
abs(2x+1) = 5 ¦ 2x+1 = 5 ¦ x = 2 ¦ 2x+1 = -5 ¦ x = -3
x + y = 7 ¦ x - y = 1 ¦ 2x = 8 ¦ x = 4 ¦ y = 3
-2x > 6 ¦ x < -3
(x+1)^2 = x^2 + 25 ¦ 2x + 1 = 25 ¦ x = 12
The hypotenuse is 1 more than a leg; the other leg is 5. ‖ (x+1)^2 = x^2 + 25
Sam has twice as many after getting 3. ‖ 2(x+3) = 3x + 1
Simplify 3(x+2) - x ‖ 3x + 6 ¦ 2x + 6
2e = -12 ¦ e = -6
x^2 = x + 1 ¦ x^3 = x(x+1) = 2x + 1
Find the inverse. ‖ y = 2x + 1 ¦ Rewriting gives x = 2y + 1
2x = 8 ¦ x = 4 ¦ 3x = 15 ¦ x = 5
If 2x = 8 then x = 4. If 2x = 10 then x = 5.
"""


def first_accusation(row):
    problem, _, work = row.rpartition(" ‖ ")
    checks = check_steps(work.split(" ¦ "), problem or None)
    assert not any("failed" in check.reason for check in checks)
    return next((check for check in checks if check.valid is False), None)


@pytest.mark.parametrize("row", [row for row in (WRONG_ARITHMETIC + WRONG_ALGEBRA).splitlines() if row])
def test_the_first_wrong_step_is_found(row):
    step, _, row = row.partition(" ‖ ")
    accusation = first_accusation(row)
    assert accusation is not None
    assert accusation.step == int(step)


@pytest.mark.parametrize("row", [row for row in (SOUND_ARITHMETIC + SOUND_ALGEBRA).splitlines() if row])
def test_sound_work_is_not_accused(row):
    assert first_accusation(row) is None
