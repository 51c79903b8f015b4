"""What pupils type. A block has a key and its problem, then answers: = equal, ≠ different, ? undecided, ! not equal."""

# ruff: noqa: E501
import pytest

from secondmark.answers import compare

RELATIONS = {"=": {"equal"}, "≠": {"different"}, "?": {"undecided"}, "!": {"different", "undecided"}}

WORKING = r"""
8.64  |  Work out 3.6 × 2.4
= 36x24=864 so 8.64 ¦ 36 x 24 = 864, 864/100 = 8.64 ¦ 8.64 (36x24=864) ¦ 3.6x2.4⏎8.64 ¦ 864 → 8.64 ¦ 8·64
= 36*24=864⏎answer 8.64 ¦ 3.6x2=7.2 3.6x0.4=1.44 7.2+1.44=8.64 ¦ 8.64 I used the grid method ¦ 8.64? ¦ its 8.64 sir
= 36x24=864 then 864÷100=8.64 ¦ 8.64 cos you move the point ¦ 36x24=864. Ans: 8.64
≠ 36x24=864 so 86.4 ¦ 8·46 ¦ 3x2=6, 0.6x0.4=0.24, 6+0.24=6.24 ¦ 86.4 (36x24=864) ¦ 8.64 so 9.64
! 8.64 or 86.4 ¦ 86.4, 8.64 ¦ 8.64 (or maybe 86.4) ¦ 864 so 8.64 or 86.4 ¦ 8.64, actually 86.4 ¦ 8.64, that is wrong
! 8.64 (86.4) ¦ 8.64, times ten ¦ 8.64, it is really nine ¦ 86.4⏎8.64⏎0.864 ¦ 8.64 so not that

x = 6  |  Solve 5x − 7 = 2x + 11
= 3x=18 x=6 ¦ 3x=18, x=6 ¦ 5x-2x=11+7⏎3x=18⏎x=6 ¦ 3x=18 => x=6 ¦ 3x = 18 so x = 6 ¦ 3x = 18 x = 6 ¦ 3x=18∴x=6
= x=6, 5(6)-7=23 ¦ x=6 check: 30-7=23, 12+11=23 ¦ x = 6 (23 = 23) ¦ 3x-7=11; 3x=18; 6 ¦ 解：3x=18，x=6 ¦ 18/3=6
= 3x=18 and x=6 ¦ x=6 as 3x=18 ¦ \displaylines{3x=18\\ x=6} ¦ 3x=18\Rightarrow x=6 ¦ х=6 ¦ 3x=18,x=18/3,x=6
≠ 3x=4 x=4/3 ¦ 7x=18, x=18/7 ¦ 3x=18 so x=15 ¦ 3x=18⏎x=5
! 3x=6 ¦ 3x=18 ¦ x=6, x=5 ¦ x=5 x=6 ¦ 3x=18, x=6 or x=-6 ¦ 3x=18, y=6

x = 9  |  Solve √(x + 7) = x − 5. Check for extraneous solutions.
= x=9 (2 is extraneous) ¦ x=9, x=2 (rejected) ¦ x=2 or x=9 so x=9 ¦ x1=9，x2=2（舍去） ¦ x=9 (reject x=2) ¦ 经检验，x=9是原方程的解
≠ x=2, 9 is extraneous ¦ x=2, x=9 ¦ (x-2)(x-9)=0, x=2, x=9 ¦ x=9 (舍去), x=2
! x-2=0 so x=2, x-9=0 so x=9 ¦ (x-2)(x-9)=0 so x=2 or x=9

x=2 or x=3  |  Solve x² − 5x + 6 = 0
= x=2orx=3 ¦ (x-2)(x-3)=0 so x=2 or x=3 ¦ (x-2)(x-3)=0, x=2, x=3 ¦ x-2=0 so x=2, x-3=0 so x=3 ¦ (x-2)(x-3)=0⏎x=2,3
= 2or3 ¦ X=3 OR X=2 ¦ x=2\ or\ x=3 ¦ (x-2)(x-3) so 2 and 3
≠ (x+2)(x+3)=0 so x=-2 or x=-3 ¦ x=2 or x=3 so x=3 ¦ (x-2)(x-3)=0, x=2

x=3, y=2  |  Solve x + y = 5 and x − y = 1
= 2x=6 so x=3, 3+y=5 so y=2 ¦ 2x=6⏎x=3⏎y=5-3=2 ¦ y=2 x=3 ¦ 2x=6 x=3 y=2 ¦ x is 3 and y is 2 ¦ x 3 y 2
≠ 2x=4, x=2, y=3 ¦ y=3 x=2

65°  |  Two angles of a triangle are 48° and 67°. Work out the third angle.
= 65, angles in a triangle = 180 ¦ 65° angles in a triangle add up to 180° ¦ 65 degrees (angles in triangle sum to 180)
= 65o ¦ 65* ¦ 65⁰ ¦ 65^o ¦ 65^@ ¦ 65ᵒ ¦ 65 degres ¦ 48+67=115, 180-115=65 ¦ 65°（三角形内角和是180°） ¦ 65^{\circ}
= angles in a triangle add to 180 so 65 ¦ 65 - angles in a triangle ¦ 48+67=115 180-115=65 ¦ the third angle is 65
≠ 75, angles in a triangle = 180 ¦ 75o ¦ 115 (angles in a triangle) ¦ 75⁰ ¦ acute
! 65, the third angle is 90 ¦ 65, angles in a triangle or 75

Amy £36, Ben £48  |  Amy and Ben share £84 in the ratio 3:4. How much does each get?
= 84/7=12, 12x3=36, 12x4=48 ¦ amy gets 36 ben gets 48 ¦ B=48 A=36 ¦ £36:£48 ¦ ben 48 pounds amy 36 pounds ¦ A 36 B 48
= 84÷7=12 so Amy £36 and Ben £48 ¦ Ben: 48⏎Amy: 36 ¦ Amy's share is £36, Ben's share is £48
≠ A=48 B=36 ¦ ben gets 36 amy gets 48 ¦ 84/3=28, 84/4=21 ¦ B=36, A=48

7, 9  |  Scores are 4, 9, 3, 7, 9, 12, 5. (a) Find the median. (b) Find the range.
= median 7 range 9 ¦ range=9, median=7 ¦ the range is 9 and the median is 7
≠ median=9, range=7 ¦ range 7 median 9

92  |  Her quiz scores are 82, 91, 77 and 88. What must she score on the fifth quiz for a mean of 86?
= She needs a 92 on quiz 5 to average 86 ¦ i think 92? ¦ 86x5=430, 430-338=92 ¦ To get a mean of 86, she needs 92
≠ 430-338=92, 92/5=18.4 so she needs 18.4 ¦ She needs 95 to average 86
! she needs 92 or 86 ¦ She needs 92 and then 90 to average 86 ¦ multiply by 92

17条  |  有130名同学去划船，每条船最多坐8人，至少需要几条船？
= 130÷8=16（条）……2（人），16+1=17（条） ¦ 130÷8≈17（条） 答：需要17条船。 ¦ 16+1=17（条）答：至少需要17条船。 ¦ 十七条
= 答：至少需要17条船 ¦ 130名同学需要17条船 ¦ 130÷8=16.25，所以17条
≠ 130÷8=16.25，所以16条 ¦ 答：需要16条船

5x+4，-6  |  先化简，再求值：(x＋2)²－x(x－1)，其中x＝－2。
= 原式=5x+4，当x=-2时，原式=-6 ¦ 原式=x²+4x+4-x²+x=5x+4，当x=-2时，原式=5×(-2)+4=-6
≠ 原式=3x+4，当x=-2时，原式=-2

鸡12只，兔8只  |  鸡兔同笼，共有20个头、56只脚。鸡和兔各有多少只？
= 鸡12兔8 ¦ 兔8只鸡12只 ¦ 答：鸡有12只，兔有8只。 ¦ 12只鸡8只兔
≠ 鸡8兔12

x^2 - 2x - 15  |  Expand and simplify (x + 3)(x − 5)
= x2-2x-15 ¦ x squared - 2x - 15 ¦ X^2-2X-15 ¦ x^2-5x+3x-15 = x^2-2x-15 ¦ (x+3)(x-5)⏎=x^2-5x+3x-15⏎=x^2-2x-15
= x squared minus 2x minus 15 ¦ х²-2х-15 ¦ x^2-5x+3x-15, x^2-2x-15 ¦ X2-2X-15 ¦ x的平方-2x-15
≠ x2+2x-15 ¦ x^2-5x+3x-15 = x^2-8x-15 ¦ x squared - 15 ¦ cannot be simplified
! x^2-2x-15=0 ¦ x^2-15, x^2-2x-15

6x(2x+3)  |  Factorise fully 12x^2 + 18x
= 6x(2x+3 ¦ 12x^2+18x = 6x(2x+3) ¦ 6x(2x+3) = 12x^2+18x ¦ 6(2x^2+3x)=6x(2x+3) ¦ HCF is 6x so 6x(2x+3)
≠ 6x(2x+18 ¦ does not factorise

y = 3x + 2  |  A line passes through (1, 5) and (3, 11). Find its equation.
= m = 6/2 = 3 so y = 3x + 2 ¦ m=3, c=2, y=3x+2 ¦ y=3x+c, 5=3+c, c=2, y=3x+2 ¦ Y=3X+2 ¦ y=3x+2 (m=3)
≠ m=2 so y=2x+3
! y=2x+3, y=3x+2

(x-5)^2 - 7  |  Express x² − 10x + 18 in the form (x + p)² + q
= (x-5)^2-7 so p=-5, q=-7 ¦ (x-5)2-7 ¦ (x-5)^2-25+18=(x-5)^2-7 ¦ (x-5) squared - 7

(x-3)/(x+2)  |  Simplify (x² − 9)/(x² + 5x + 6).
= (x-3)/(x+2), x≠-3, -2 ¦ (x-3)/(x+2) where x≠-2 ¦ (x-3)/(x+2

x > 4  |  Solve 2x + 1 > 9
= 2x>8 so x>4 ¦ 2x>8, x>4 ¦ 2x>8 x>4 ¦ greater than 4 ¦ all real numbers greater than 4 ¦ x is bigger than 4 ¦ X>4
≠ 2x>8, x<4 ¦ at least 4 ¦ 4 or more ¦ x=>4

3:8  |  Write 45 minutes : 2 hours as a ratio.
= 45:120 = 3:8 ¦ 2 hours = 120 minutes so 3:8 ¦ 3 to 8
≠ 45:120 = 3:7

153.9 cm²  |  A circle has radius 7 cm. Work out its area to 1 decimal place.
= A=πr^2, A=49π=153.9 ¦ r=7, A=153.9 ¦ πr² = π×49 = 153.9 ¦ 153.938 which rounds to 153.9 ¦ pi x 7^2 = 153.9cm2
= 153.938 (153.9) ¦ 153.938... = 153.9
≠ 2πr = 14π = 44.0
! 160.2 (153.9)

11  |  Evaluate 2x + 3 when x = 4
= 2x+3=11 ¦ 2x+3=2(4)+3=11 ¦ 2x4=8+3=11 ¦ when x=4, 11
"""

NOTATIONS = r"""
11√2
= 11 root 2 ¦ 11root2 ¦ 11 rt 2 ¦ 11根号2 ¦ 11sqrt(2 ¦ 11 square root of 2 ¦ 11 times root 2
= root 121 x root 2
≠ 2 root 11

13
= root 169 ¦ thirteen ¦ thirten ¦ cube root of 2197 ¦ ³√2197 ¦ root(3)(2197) ¦ 26-:2 ¦ \placeholder[a]{13}

7^5
= 7 to the power of 5 ¦ 7 to the 5th ¦ 7的5次方 ¦ 7的五次方 ¦ seven to the power of five

4 1/12
= 4 whole 1/12 ¦ 4 wholes and 1/12 ¦ 4-1/12 ¦ 4(1)/(12) ¦ 49 over 12 ¦ 49 out of 12 ¦ four and one twelfth

£1.70
= 1 pound 70 ¦ £1.70p ¦ £1·70 ¦ 170p ¦ 1 pound and 70 pence ¦ £1 70p ¦ one pound seventy
≠ 1 pound 07

10  |  Work out 4 + 6
≠ 2·5

2·3·5  |  Write 30 as a product of primes.
= 2x3x5 ¦ 2·3·5

5  |  Work out 5³ ÷ 5²
≠ 5⁰

78 in
= 6'6" ¦ 6ft 6in ¦ 6 foot 6

51°35′
= 51度35分 ¦ 51°35' ¦ 51^{\circ}35^{\prime}
≠ 51度53分

x=±4
= 正负4 ¦ x=+-4 ¦ +-4 ¦ x = + or - 4 ¦ plus or minus 4

3 ± √7
= 3+-√7 ¦ 3 plus or minus root 7

0.00025
= 0.000 25 ¦ 2.5 e-4 ¦ 2.5 E -4 ¦ 2.5xx10^-4 ¦ 0。00025 ¦ ,00025

7e + 3  |  Simplify 4e + 3 + 3e.
= 7e+3 ¦ 3+7e
≠ 7000

2e-2  |  Evaluate the integral of 2e^x from 0 to 1.
= 2(e-1) ¦ 2\exponentialE-2
≠ 0.02

20:35  |  A film starts at 6:50 pm and lasts 105 minutes. When does it end?
= 2035 ¦ 20.35 ¦ 8:35 in the evening ¦ 25 to 9 pm ¦ 20h35
≠ 2025 ¦ 8:35 in the morning

3:30  |  What time is it?
= half past 3 ¦ half past three ¦ 3.30
≠ quarter past 3 ¦ quarter to four

3i-4j  |  Find the vector AB.
= (3,-4) ¦ <3,-4> ¦ \binom{3}{-4} ¦ 3\hat{i}-4\hat{j} ¦ 3i+(-4j) ¦ ((3),(-4)) ¦ 3\hat\imath-4\hat\jmath ¦ -4j+3i
≠ (-4,3) ¦ <3,4> ¦ 3i+4j

\begin{pmatrix}3\\2\end{pmatrix}
= \binom{3}{2} ¦ 3i+2j ¦ (3,2) ¦ <math><mo>(</mo><mtable><mtr><mtd><mn>3</mn></mtd></mtr><mtr><mtd><mn>2</mn></mtd></mtr></mtable><mo>)</mo></math>
≠ \binom{2}{3}

(x+1)^2/2 + C  |  Integrate x + 1 with respect to x.
= x^2/2+x+C ¦ x^2/2+x+c ¦ x^2/2 + x + constant ¦ 0.5x^2+x+k
≠ x^2/2+x ¦ x^2+x+C ¦ x^2/2+C

x^2+3  |  Integrate 2x, given that the curve passes through (0, 3).
≠ x^2+C ¦ x^2

ln|x-3|+C  |  Integrate 1/(x-3).
= ln|3-x|+c ¦ ln(abs(2x-6))+C
≠ ln(x-3)+C

\log 7  |  Solve 10^x = 7.
= log(7) ¦ ln7/ln10 ¦ log_10(7)
≠ \ln 7

\ln 7  |  Solve e^x = 7.
≠ log 7

x \ne 3
= all real numbers except 3 ¦ any number but 3 ¦ x cannot be 3 ¦ x is not equal to 3 ¦ x can be anything except 3
≠ all reals except -3

2 < x ≤ 7
= greater than 2 and at most 7 ¦ x is greater than 2 but less than or equal to 7 ¦ 解集为2<x<=7 ¦ 大于2且小于等于7
≠ between 2 and 7 inclusive

{2} {3} {5}
= {2} {3} {5}. ¦ 2, 3, 5
≠ {5} {3} {2} ¦ 30
! {2} {3} {}

3, 8  |  The mode is [m] and the range is [r].
= 3,8
≠ 8,3

3，15  |  3.25小时＝（ ）小时（ ）分
= 3小时15分
≠ 3小时25分

0.065, 0.58, 0.6  |  Put these in order, smallest first: 0.6, 0.58, 0.065
= 0.065<0.58<0.6
! 0.065>0.58>0.6 ¦ 0.58<0.065<0.6

>  |  Compare using <, > or =:  5/8 ___ 0.6
= 5/8 > 0.6 ¦ > (greater than) ¦ greater than ¦ \( > \)
≠ 5/8 < 0.6 ¦ \( < \)
! 0.6 > 5/8

(x+1)^2/√2
= <math><mfrac><msup><mrow><mo>(</mo><mi>x</mi><mo>+</mo><mn>1</mn><mo>)</mo></mrow><mn>2</mn></msup><msqrt><mn>2</mn></msqrt></mfrac></math>
= <m:math xmlns:m="urn:m"><m:msup><m:mfenced><m:mrow><m:mi>x</m:mi><m:mo>&plus;</m:mo><m:mn>1</m:mn></m:mrow></m:mfenced><m:mn>2</m:mn></m:msup><m:mo>&divide;</m:mo><m:msqrt><m:mn>2</m:mn></m:msqrt></m:math>
= \frac{\mleft(x+1\mright)^2}{\sqrt2} ¦ ((x+1)^(2))/(sqrt(2)) ¦ frac((x+1)^2)(sqrt2)

5 cm
= 5"cm" ¦ 5 text(cm) ¦ <math><mn>5</mn><mtext>cm</mtext></math> ¦ 5\operatorname{cm} ¦ 5 centimeteres
? <math><menclose notation="updiagonalstrike"><mn>5</mn></menclose></math> ¦ <math><mn>&bogus;</mn></math>
? <!DOCTYPE m [<!ENTITY a "5">]><math><mn>&a;</mn></math>

1/6
= 0.1bar6 ¦ 0.1dot6 ¦ <math><mn>0.1</mn><mover><mn>6</mn><mo>&#xAF;</mo></mover></math>
"""

WORDS = r"""
add 2  |  What is the rule of 3, 5, 7, 9?
= +2 ¦ plus 2 ¦ add two ¦ goes up by 2 ¦ you add 2 each time ¦ 加2
≠ take away 2 ¦ -2 ¦ x2 ¦ multiply by 2 ¦ add 3 ¦ double

divide by 2  |  What is the rule of 12, 6, 3?
= ÷2 ¦ halve ¦ half it ¦ multiply by 0.5
≠ multiply by 2 ¦ subtract 2
! 2

ml  |  Which unit suits the drink in a cup?
= millilitres ¦ mL ¦ \( m l \) ¦ milliliters
≠ km ¦ litres ¦ l ¦ 250

No, because division is not commutative  |  Is 8 ÷ 2 the same as 2 ÷ 8? Say why.
= no, division isn't commutative
≠ No, because division is commutative ¦ yes

No  |  Is 91 a prime number?
= no 7x13=91 ¦ 7x13=91 so no ¦ No - it is in the 7 times table ¦ no its divisible by 7 ¦ nope
≠ yes it only has 2 factors ¦ it is odd so yes

undefined  |  What is the slope of the line through (5, −1) and (5, 8)?
= Undefined, its a vertical line ¦ undefinded ¦ the slope is undefined ¦ 9/0 so undefined ¦ not defined
≠ 0 ¦ x=5
! undefined, 0 ¦ not undefined

no solution  |  Solve the system: y = 3x + 1 and 6x − 2y = 5
= No solutions, the lines are parallel ¦ none ¦ there is no solution ¦ no soultion
≠ (0, 1) ¦ 0 ¦ infinitely many

isosceles  |  What type of triangle has exactly two equal sides?
= isoceles ¦ isosoles triangle ¦ an Isosceles triangle ¦ isosceles, it has 2 equal sides
≠ equalateral ¦ scalene
! isosceles or scalene ¦ isosceles, scalene ¦ not isosceles

hexagon
= hexigon
≠ heptagon ¦ a decagon ¦ kite
! hectagon

Only Tom  |  Tom says 2 is prime. Katie says 9 is prime. Who is correct?
= Tom ¦ tom is right ¦ just Tom ¦ I agree with Tom ¦ Tom because 9=3x3
≠ Only Katie ¦ Both Tom and Katie ¦ Neither is correct ¦ both ¦ Tom and Katie
! not Tom ¦ Tom is wrong ¦ Tom or Katie

lemon  |  Which flavour sold most: chocolate, lemon or mint?
≠ chocolate

7/12  |  What is the probability that the counter is not blue?
= 7 out of 12 ¦ 7 over 12 ¦ 7 in 12 ¦ 7/12 (likely) ¦ 3+4=7 so 7/12 ¦ P(not blue) = 7/12
≠ likely ¦ not enough information

1/2  |  What is the probability of heads?
! even chance

reflection in the x-axis
= Reflection in x axis ¦ reflected in the x-axis
≠ reflection in the y-axis ¦ rotation in the x-axis

90° clockwise
= 90 degrees clockwise
≠ 90° anticlockwise ¦ 90° anti-clockwise
"""

EVERYDAY = r"""
24  |  A shop sells 6 boxes of 4 pens. How many pens is that?
= 6 x 4 = 24 pens ¦ 24 pens in total ¦ 6 boxes x 4 pens = 24 pens ¦ 6 lots of 4 is 24 ¦ 6 times 4 is 24 ¦ 4+4+4+4+4+4=24 ¦ 6 times 4 equals 24 ¦ there are 24 pens in 6 boxes ¦ 24!! ¦ 24 :) ¦ 24 😊 ¦ Answer=24 ¦ ans 24 ¦ A: 24 ¦ twenty four pens ¦ 24 (6x4) ¦ 24 because 6x4 ¦ 4, 8, 12, 16, 20, 24 so 24 ¦ 24 i think ¦ I got 24 ¦ 24 pens. ¦ 24 pens (6 x 4) ¦ *24* ¦ 24, ¦ 24; ¦ (24) ¦ the answer is 24 because 6 x 4 = 24 ¦ 24 pens altogether ¦ 24= ¦ 24 = 6x4 ¦ It would be 24 ¦ 24 im pretty sure ¦ 6x4=24.  There are 24 pens. ¦ 24 pens!
≠ 6+4=10 pens ¦ 10 because 6+4 ¦ 6 plus 4 is 10 ¦ there are 10 pens in 6 boxes ¦ 10 (6+4) ¦ maybe 10 ¦ 10 or 12 ¦ 10 i guess ¦ about 20 ¦ 6 ¦ ten

£45  |  A coat costs £60. It is reduced by 25%. Find the sale price.
= 25% of 60 = 15, 60-15 = 45 ¦ 25% = £15 so £45 ¦ 10%=6, 5%=3, 25%=15, 60-15=45 ¦ 60x0.75=£45 ¦ £45.00 ¦ 45 quid ¦ £45 (£15 off) ¦ the sale price is £45 after the 25% discount ¦ 45 pound ¦ 60 - 15 = £45 ¦ 1/4 of 60 is 15 so 45 ¦ discount = 15, price = 45 ¦ £ 45 ¦ 45GBP ¦ 75% of 60 = 45 ¦ £45, saving £15
≠ 25% of 60 = 15 ¦ 25% of 60 is £15 ¦ £15 off ¦ 60-25=35

3/4  |  Simplify 18/24
= 18/24=9/12=3/4 ¦ three quarters ¦ 3 quarters ¦ 3/4ths ¦ 3 / 4 ¦ ¾ ¦ 3 fourths ¦ divide by 6 to get 3/4 ¦ 18÷6=3, 24÷6=4 so 3/4 ¦ 3/4 (÷6) ¦ 18/24 -> 3/4 ¦ 3/4 (divided by 6)
≠ 18/24=2/3 ¦ it cant be simplified

-7  |  Work out −3 − 4
= - 7 ¦ minus 7 ¦ negative seven ¦ (-7) ¦ neg 7 ¦ –7 ¦ -3-4=-7 ¦ 负7 ¦ -7. ¦ ⁻7
≠ 7 ¦ +7 ¦ -1

3.2 × 10^5  |  Write 320000 in standard form
= 3.2x10^5 ¦ 3.2 X 10^5 ¦ 3.2*10**5 ¦ 3.2 times 10 to the power of 5 ¦ 3.2 x 10 to the 5 ¦ 3.2x10⁵ ¦ 3.2 × 10 ^ 5 ¦ 3.2x10^(5) ¦ 3·2×10^5 ¦ 3.2\cdot10^5 ¦ 320000=3.2x10^5 ¦ 3.2 x 10 power 5 ¦ 3.2x10^5=320000

(2, -3)  |  Find the coordinates of the vertex of y = (x-2)^2 - 3
= (2,-3) ¦ 2,-3 ¦ x=2 y=-3 ¦ vertex = (2,-3) ¦ the vertex is at (2, -3) ¦ (2;-3) ¦ (2, -3 ¦ （2，－3） ¦ (2,-3) minimum ¦ V(2,-3) ¦ h=2, k=-3 so (2,-3) ¦ (x=2, y=-3) ¦ 顶点坐标为(2,-3) ¦ x=2, y=(2-2)^2-3=-3
≠ (-2,-3) ¦ (-3,2) ¦ the vertex is at (2, 3)

4n+3  |  Find the nth term of 7, 11, 15, 19
= 4N+3 ¦ Un=4n+3 ¦ T(n)=4n+3 ¦ a_n=4n+3 ¦ nth term = 4n+3 ¦ 4xn+3 ¦ 4 x n + 3 ¦ nx4+3 ¦ difference is 4 so 4n+3 ¦ an=4n+3 ¦ 4n plus 3 ¦ tn = 4n + 3 ¦ 4n+3 (goes up in 4s)
≠ n+4 ¦ +4 ¦ add 4 ¦ 3n+4 ¦ 23

12 cm  |  A square has area 144 cm². Find its side length.
= √144=12cm ¦ 12cm each ¦ each side is 12 cm ¦ 12 cm long ¦ 12x12=144 so 12cm ¦ 12cm (12x12=144) ¦ s=12 ¦ 12 c.m. ¦ 12CM ¦ side^2=144, side=12 ¦ x²=144 x=12 ¦ square root of 144 is 12 ¦ 12 centimetre's ¦ sqrt 144 = 12
≠ 144/4=36cm ¦ 36 cm each ¦ 12 kg

2 hours 15 minutes  |  How long is it from 09:30 to 11:45?
= 2h15 ¦ 2hrs 15mins ¦ 2 hours and 15 minutes ¦ 2h 15m ¦ 135 mins ¦ 2 and a quarter hours ¦ 2¼ hours ¦ 2:15 ¦ 2 hours 15 ¦ 2hr15min ¦ two hours fifteen minutes ¦ 2小时15分钟 ¦ 2 hours, 15 minutes
≠ 2.15 hours ¦ 2h 45m

1, 2, 3, 4, 6, 12  |  List all the factors of 12.
= 1 2 3 4 6 12 ¦ 1,12,2,6,3,4 ¦ 1,2,3,4,6 and 12 ¦ {1,2,3,4,6,12} ¦ 1 & 12, 2 & 6, 3 & 4 ¦ factors: 1,2,3,4,6,12 ¦ the factors of 12 are 1, 2, 3, 4, 6, 12 ¦ 1、2、3、4、6、12 ¦ 1,2,3,4,6,12, ¦ 1x12, 2x6, 3x4 so 1,2,3,4,6,12
≠ 1,2,3,4,6 ¦ 12,24,36 ¦ 2,3,4,6

x ≤ -2  |  Solve -3x ≥ 6
= x<=-2 ¦ x=<-2 ¦ -2>=x ¦ x ≤ -2 (flip the sign) ¦ (-inf,-2] ¦ x is less than or equal to -2 ¦ x < or = -2 ¦ x<_-2 ¦ -3x≥6 → x≤-2 ¦ x≤6/-3, x≤-2 ¦ x小于等于-2 ¦ x\le-2 ¦ (-infinity, -2]
≠ x>=-2 ¦ x<-2 ¦ x=-2 ¦ -2

2x+3  |  Differentiate x^2+3x
= dy/dx=2x+3 ¦ f'(x)=2x+3 ¦ y'=2x+3 ¦ \frac{dy}{dx}=2x+3 ¦ d/dx(x^2+3x)=2x+3 ¦ dy/dx = 2x + 3 ¦ \frac{\differentialD y}{\differentialD x}=2x+3 ¦ f′(x)=2x+3
≠ dy/dx=2x ¦ 2x+3+C

Yes  |  Is 144 a square number? Explain.
= yes 12x12 ¦ Yes because 12 squared is 144 ¦ yeah ¦ yes it is ¦ 12x12=144 so yes ¦ YES ¦ yes! ¦ Yes, 12² ¦ yes it's 12 squared ¦ yess ¦ Yes 144 is a square number ¦ 是的，因为12×12=144
≠ no it isnt ¦ No because its even ¦ nah ¦ no 144 is not square

translation by (3, -2)  |  Describe the transformation that maps A to B.
= translation (3,-2) ¦ Translate by vector (3, -2)
≠ translation by (-3, 2)
! reflection by (3,-2) ¦ rotation about (3, -2)

positive correlation  |  Describe the correlation.
= positive ¦ Positive Correlation ¦ strong positive ¦ postive ¦ it is a positive correlation
≠ negative ¦ no correlation ¦ weak negative correlation

8 r 3  |  Work out 43 ÷ 5, with a remainder.
= 8r3 ¦ 8 remainder 3 ¦ 8 R3 ¦ 8 rem 3 ¦ 8 with 3 left over ¦ 8 and 3 left ¦ 5x8=40 so 8 r 3 ¦ 8 remainder of 3 ¦ 8 remander 3
≠ 8r2 ¦ 7 r 8

60 km/h  |  A car travels 150 km in 2.5 hours. Find its speed.
= 150/2.5=60km/h ¦ 60kmph ¦ 60 km per hour ¦ s=d/t=150/2.5=60 ¦ speed = distance/time = 60 km/h ¦ 60km/hr ¦ 60 kilometers an hour ¦ 150km ÷ 2.5h = 60km/h ¦ 每小时60千米 ¦ S=D/T⏎S=150/2.5⏎S=60 ¦ 60 kmh^-1
≠ 150x2.5=375 ¦ 60 mph

120米  |  一条路长300米，已经修了3/5，还剩多少米没有修？
= 300×(1-3/5)=120（米） ¦ 300×3/5=180（米） 300-180=120（米） ¦ 还剩120米没有修 ¦ 答：还剩120米没修。 ¦ 300-300×3/5=120(米) 答:还剩120米。 ¦ 一百二十米 ¦ 解：设还剩x米，x+180=300，x=120 ¦ 120m ¦ 300×3/5=180米，300-180=120米，答：还剩120米没有修
≠ 300×3/5=180（米） ¦ 答：还剩180米没有修。

75%  |  一件衣服原价200元，现价150元，是打几折？
= 七五折 ¦ 75折 ¦ 7.5折 ¦ 打七五折 ¦ 150÷200=0.75=七五折 ¦ 150÷200=75%，七五折
≠ 八折

sqrt(3)/2  |  Write down the exact value of sin 60°
= root3/2 ¦ root 3 over 2 ¦ √3 / 2 ¦ (√3)/2 ¦ sin60=√3/2 ¦ sin(60°) = \frac{\sqrt{3}}{2} ¦ 二分之根号三 ¦ 2分之根号3 ¦ sqrt3/2 ¦ square root 3 divided by 2 ¦ rad 3/2
≠ root 2 over 2

25π  |  Find the area of a circle of radius 5, in terms of π.
= 25pi ¦ 25 pie ¦ 25 x pi ¦ 25Pi ¦ 25兀 ¦ 25派 ¦ 25∏ ¦ 25п ¦ π25 ¦ 25 π units² ¦ A=πr²=25π ¦ 25𝜋 ¦ 25Π ¦ pi x 25

a = (v-u)/t  |  Make a the subject of v = u + at
= v-u=at, a=(v-u)/t ¦ v-u=at⏎(v-u)/t=a ¦ A=(V-U)/T ¦ at=v-u so a=(v-u)/t ¦ (v-u)÷t
≠ a=v-u/t ¦ v-u=at, a=v-u-t

5  |  Find the mode of 2, 5, 5, 7, 9
= 5 because it appears twice ¦ 5 (appears the most) ¦ mode=5 ¦ 5 is the mode ¦ 5, it appears most often ¦ the mode is 5 as it appears 2 times ¦ 5 appears the most ¦ 5, it appears twice
≠ no mode ¦ 5.6

none  |  Find the mode of 1, 2, 3
= no mode ¦ None ¦ there is no mode ¦ there isn't one
≠ 2

0  |  How many real roots has x² + 1 = 0?
= none ¦ no real roots ¦ zero ¦ 0 roots ¦ b^2-4ac=-4<0 so 0
≠ 2 ¦ two real roots

all real numbers  |  Solve 2(x+1) = 2x+2
= R ¦ (-inf, inf) ¦ any real number ¦ x can be any number ¦ all reals ¦ ℝ ¦ x∈R ¦ all numbers ¦ 全体实数
≠ no solution ¦ 0

B  |  Which is prime? A) 4 B) 7 C) 9
= b ¦ B) 7 ¦ its B ¦ B because 7 has two factors ¦ I think it's B ¦ B - 7 ¦ option b ¦ B, 7 ¦ 选B ¦ B 7
≠ C because 9 is odd ¦ i think A

1500  |  Round 1482 to the nearest hundred.
= 1 500 ¦ 1,500 ¦ 1482 rounds to 1500 ¦ 1482≈1500 ¦ 1482 → 1500 ¦ 1500 (nearest hundred) ¦ 1500 to the nearest 100 ¦ 15OO ¦ 1482=1500 ¦ 1482 ~ 1500 ¦ ~1500
≠ 1482 → 1400

2:3  |  Simplify 10:15
= 2 : 3 ¦ 2;3 ¦ 2 to 3 ¦ 10:15=2:3 ¦ 2：3 ¦ 2比3 ¦ ÷5 = 2:3 ¦ two to three
≠ 3:2

2 hexagons 6 rectangles  |  What faces does a hexagonal prism have?
= 6 rectangles and 2 hexagons ¦ 2 hexagons, 6 rectangles
≠ 1 hexagon 6 rectangles

(1, 0) and (3, 0)  |  Where does y = x²-4x+3 cross the x-axis?
= (1,0) (3,0) ¦ (3,0)(1,0) ¦ at (1,0) and (3,0) ¦ (1,0)&(3,0) ¦ (x-1)(x-3)=0 so (1,0) and (3,0) ¦ A(1,0), B(3,0) ¦ （1，0）和（3，0）
≠ (0,1) (0,3)

x = -1/2 or x = 4  |  Solve 2x² − 7x − 4 = 0
= x=-0.5,4 ¦ x=4,x=-1/2 ¦ x = 4 & -1/2 ¦ {-1/2, 4} ¦ x=\left\{-\frac{1}{2},4\right\} ¦ x_1=4,\ x_2=-\frac{1}{2} ¦ x₁=4，x₂=-½ ¦ 4 or -.5 ¦ x=-\frac{1}{2}or\ x=4 ¦ x=4\ and\ x=-0.5 ¦ (2x+1)(x-4)=0⏎2x+1=0 or x-4=0⏎x=-1/2 or x=4 ¦ x=(7±9)/4, x=4 or x=-1/2 ¦ x = 4 x = -0.5 ¦ a=2,b=-7,c=-4, x=4 or x=-0.5 ¦ either 4 or -0.5 ¦ the roots are 4 and -0.5 ¦ x=4;x=-0.5
≠ x=1/2 or x=-4 ¦ x=4 ¦ (2x-1)(x+4)=0 so x=1/2, -4

$13.50  |  A meal costs $90. What is a 15% tip?
= 13.5 ¦ 13.50$ ¦ $13.5 ¦ 13 dollars and 50 cents ¦ thirteen dollars and fifty cents ¦ 90*.15=13.5 ¦ The tip is $13.50. ¦ \$13.50 ¦ 0.15 x $90 = $13.50 ¦ 10% is 9, 5% is 4.50, so 13.50 ¦ 15% of $90 is $13.50 ¦ $9 + $4.50 = $13.50 ¦ 13.50 dollars ¦ $13,50 ¦ the tip would be $13.50 on a $90 meal
≠ 90+13.5=$103.50 ¦ 15% of $90 is $6

-2 < x ≤ 5  |  Solve -3 < 2x+1 ≤ 11
= (-2,5] ¦ x>-2 and x<=5 ¦ x>-2, x≤5 ¦ 5>=x>-2 ¦ -4<2x≤10 so -2<x≤5 ¦ -4<2x<=10⏎-2<x<=5 ¦ \left(-2,5\right] ¦ {x: -2<x≤5} ¦ x∈(-2,5] ¦ -2<x\le5 ¦ x>-2且x≤5 ¦ 由①得x>-2，由②得x≤5，所以-2<x≤5 ¦ x in (-2,5] ¦ 2x>-4, x>-2, 2x≤10, x≤5
≠ [-2,5] ¦ -4<2x≤10 so -4<x≤10

x<-3 or x>3  |  Solve x² > 9
= x>3 or x<-3 ¦ (-inf,-3)U(3,inf) ¦ x>3, x<-3 ¦ x<-3orx>3 ¦ {x: x<-3} ∪ {x: x>3} ¦ (-oo,-3)uu(3,oo) ¦ x>3 x<-3 ¦ \left(-\infty,-3\right)\cup\left(3,\infty\right)
≠ -3<x<3 ¦ x>3

2/5  |  A spinner has 5 equal parts, 2 are red. Find P(red).
= P(red)=2/5 ¦ 2 out of 5 ¦ 2/5 or 40% ¦ 2/5 (40%) ¦ 2/5 = 0.4 = 40% ¦ 2/5 chance ¦ a 2 in 5 chance ¦ two fifths ¦ 2 out of 5 chance ¦ 40% chance ¦ 2/5, 0.4, 40% ¦ 2 red out of 5 so 2/5 ¦ 2/5 because 2 of the 5 are red ¦ 0.4 (2/5) ¦ 2 of 5
≠ 3/5 or 60% ¦ 2 out of 3

36 cm²  |  A triangle has base 9 cm and height 8 cm. Find its area.
= 1/2 x 9 x 8 = 36cm2 ¦ 9x8=72÷2=36 ¦ 9x8=72, 72/2=36cm² ¦ A=1/2bh=36 ¦ A = ½ × b × h = ½ × 9 × 8 = 36 cm² ¦ 36 square cm ¦ 36 sq. cm ¦ 36cm*2 ¦ 36 cm sq ¦ 36cm^{2} ¦ 36\ cm^2 ¦ 36 centimetres squared ¦ base x height / 2 = 36 ¦ 9×8÷2=36（平方厘米） ¦ S=9×8÷2=36cm² ¦ 9 x 8 = 72⏎half of 72 = 36 ¦ b=9 h=8 A=36
≠ 9x8=72cm2 ¦ A=bh=72

7:05 pm  |  A train leaves at 5:40 pm and takes 85 minutes. What time does it arrive?
= 7.05pm ¦ 19:05 ¦ 7:05PM ¦ 5 past 7 pm ¦ five past seven ¦ 1905 ¦ 7:05 p.m. ¦ 7;05 pm ¦ it arrives at 7:05 pm ¦ 5:40 + 1:25 = 7:05 ¦ 85 mins = 1h 25 so 7:05pm ¦ 晚上7:05 ¦ 7点05分 ¦ 7点零5分 ¦ 705pm ¦ 19.05
≠ 6:25 pm ¦ it arrives at 6:25 pm

3x^2+2x-1  |  Simplify (x^2+x) + (2x^2+x-1)
= 3x2+2x-1 ¦ 3x^2 +2x -1 ¦ 3x²+2x−1 ¦ 3x**2+2*x-1 ¦ 3x^{2}+2x-1 ¦ 3xsquared+2x-1 ¦ 3x sq + 2x - 1 ¦ 原式=3x²+2x-1 ¦ =3x^2+2x-1 ¦ 3x^2+2x+-1 ¦ 3×^2+2×-1 ¦ ３ｘ＾２＋２ｘ－１ ¦ 3𝑥²+2𝑥−1 ¦ 3xˆ2+2x-1 ¦ 解：原式=x²+x+2x²+x-1=3x²+2x-1
≠ 3x^4+2x^2-1

y = -2x + 5  |  Write the equation of the line with slope -2 and y-intercept 5.
= y=5-2x ¦ f(x)=-2x+5 ¦ y= -2x+5. ¦ y=mx+b, y=-2x+5 ¦ y equals -2x plus 5 ¦ the equation is y=-2x+5 ¦ y=negative 2x+5 ¦ y=-2x+5 because the slope is -2 ¦ m=-2 b=5 y=-2x+5 ¦ 解析式为y=-2x+5
≠ y=5x-2

(x-2)^2+(y+5)^2=36  |  Write the equation of the circle with center (2, −5) and radius 6.
= (x-2)2+(y+5)2=36 ¦ (x-2)^2+(y+5)^2=6^2=36 ¦ r^2=36 so (x-2)^2+(y+5)^2=36 ¦ (x-h)^2+(y-k)^2=r^2⏎(x-2)^2+(y+5)^2=36 ¦ (X-2)²+(Y+5)²=36
≠ (x+2)^2+(y-5)^2=36

30°, 150°  |  Solve sin x = 0.5 for 0° ≤ x ≤ 360°
= 30 and 150 ¦ x=30o, 150o ¦ 30⁰ and 150⁰ ¦ x=30, 180-30=150 ¦ sin^-1(0.5)=30, 180-30=150 ¦ 30 degrees or 150 degrees ¦ x=30° x=150° ¦ 30° 150° ¦ 30*, 150*
≠ 30, 210

alternate angles  |  Give the reason that the two angles are equal.
= alternate ¦ Alternate angles are equal ¦ alternate interior angles ¦ they are alternate angles ¦ alternat angles ¦ because they are alternate
≠ corresponding angles ¦ corresponding angles are equal ¦ co-interior angles ¦ vertically opposite

right-angled  |  What type of triangle has sides 3, 4 and 5?
= right angled triangle ¦ right triangle ¦ right angle triangle ¦ Right-Angled ¦ 直角三角形 ¦ its a right angled triangle because 9+16=25
≠ obtuse triangle

Shop B  |  Shop A sells 3 pens for £1.20. Shop B sells 5 pens for £1.75. Which shop is better value?
= B ¦ shop b ¦ Shop B is better value ¦ B because 35p is less than 40p ¦ A=40p B=35p so shop B ¦ shop B (35p each) ¦ b is cheaper
≠ A ¦ Shop A ¦ shop A because it is £1.20

甲  |  甲每分钟走60米，乙每分钟走55米，谁走得快？
= 甲快 ¦ 甲走得快 ¦ 答：甲走得快。 ¦ 60>55，所以甲快
≠ 乙 ¦ 乙走得快

够  |  小明带了50元，买一本32元的书和一支15元的笔，够吗？
= 够了 ¦ 32+15=47（元），47<50，够 ¦ 答：够。 ¦ 足够
≠ 不够 ¦ 32+15=57（元） 答：不够。

3 1/2  |  Work out 7 ÷ 2
= 3 and a half ¦ 3+1/2 ¦ 3_1/2 ¦ 3&1/2 ¦ 3\ \frac{1}{2} ¦ 三又二分之一 ¦ 3又2分之1 ¦ 3.5 or 3 1/2 ¦ 3 point 5 ¦ 3 .5 ¦ 3. 5

2,450,000  |  Write 2.45 million in figures.
= 2 450 000 ¦ 2, 450, 000 ¦ 2'450'000 ¦ 2，450，000 ¦ 2{,}450{,}000

2 + 3i  |  Simplify (1+i)+(1+2i)
= 3i+2 ¦ 2+3I ¦ 2+3j ¦ z=2+3i ¦ 2+3\imaginaryI

-5°C  |  The temperature is 3°C and falls by 8°C. What is it now?
= -5 degrees ¦ minus 5 degrees C ¦ -5oC ¦ -5⁰C ¦ -5℃ ¦ 零下5摄氏度 ¦ 5 below zero ¦ 5 degrees below zero ¦ -5*C ¦ -5C ¦ -5 °c ¦ 3-8=-5°C
≠ 5°C
"""

NEAR_MISSES = r"""
12  |  A bag holds 3 red and 4 blue balls for each of 5 pupils. Find the number asked for.
! 10, 11, 12 ¦ 10 11 12 ¦ 10 or 11 so 12 or 13 ¦ 12, no 13 ¦ 12 no wait 13 ¦ 12 -> 13 ¦ not 12 ¦ anything but 12 ¦ 12 is wrong ¦ it isnt 12 ¦ 12 thousand ¦ 12, in thousands ¦ 12, plus another five ¦ 12 (or 13) ¦ 12 (13) ¦ half of 12 ¦ 12 squared ¦ 12 and a half ¦ double 12 ¦ less than 12 ¦ more than 12 ¦ 3 more than 12 ¦ 12 more than 3 ¦ 12 for each of the 5 and 13 ¦ 12x5 ¦ 5 lots of 12 ¦ 12 out of 5 ¦ 12 times 5 ¦ 12 plus 3 ¦ 12 take away 4 ¦ 12 divided by 4 ¦ 12 shared by 4 ¦ 12 groups of 5 ¦ 3 in 12 ¦ 12 to 15 ¦ 12-15 ¦ between 12 and 5 ¦ 12 remainder 3 ¦ 12 r 3 ¦ a=12 b=13 ¦ x=11, x=12 ¦ 11⏎12 ¦ 13, 12 i think ¦ 12 and 3 quarters ¦ 12 point 5 ¦ 12 to the power of 3 ¦ the square of 12 ¦ 12 tenths ¦ minus 12 ¦ 12 below zero ¦ 12 dozen ¦ 12, the answer is 13 ¦ 12. Actually it is thirteen ¦ 12 (doubled) ¦ 3x=12 ¦ x+5=12 ¦ x+3=5+7=12 so x=9 ¦ 12 added to 5 ¦ 12 subtract 3 ¦ 12 multiplied by 3 ¦ 4 of 12 ¦ 12 each so 60 ¦ 12 add 5 ¦ 12, then add three ¦ 12, and then you add the red ones ¦ 12 by 5 ¦ 12 per 5 ¦ 12 and 5 ¦ 12 rows of 5 ¦ 12的一半 ¦ 12的3倍 ¦ 比12多3 ¦ 12或13 ¦ 12加5 ¦ 不是12 ¦ 12, ignore that ¦ 13 (angles) 12 ¦ 12 root 3 ¦ 12 pi ¦ 12 and 3 fifths ¦ 11=12=13 ¦ 13 = 12

x = 4  |  Solve 2x + 4 = 12
! 2x=4 ¦ x+4=8, x=12 ¦ 2x+4=4 ¦ x=4 or x=8 ¦ x=8 so 4 or 8 ¦ x=-4 ¦ x>4 ¦ x≠4 ¦ x^2=4 ¦ 2x=8, x=16, check 4 ¦ x=8 because 12-8=4 ¦ x=8 (12-8=4) ¦ x=8, 12-8=4 ¦ 2x=12-8=4 ¦ x is not 4 ¦ 4x ¦ x4 ¦ x=4y ¦ x=2 x=4 ¦ 8 as 12-8=4

3x^2  |  Differentiate x^3
! 3x ¦ 6 ¦ x^3=3x^2=6x ¦ 3x^2=6x ¦ 3x^2+C ¦ 3y^2 ¦ 3x^2 or 3x ¦ 6x, 3x^2 ¦ 3x3 ¦ (3x)2

6  |  Work out 2 × 3
! 3x^2 ¦ six hundred ¦ sixty ¦ sixt ¦ 6th of 12 ¦ 6O

pentagon  |  Name the shape with 5 sides.
! pentagram ¦ not a pentagon ¦ pentagon or hexagon ¦ hexagon, pentagon ¦ pentagon so hexagon ¦ polygon ¦ pentagonal prism ¦ hexagon (pentagon) ¦ pentagon, no hexagon ¦ half a pentagon

increase  |  Does the mean increase or decrease?
! decrease ¦ it doesnt increase ¦ increase or decrease ¦ no increase ¦ increase decrease ¦ increase then decrease

dependent  |  Are the events independent or dependent?
! independent ¦ indipendent ¦ undependent ¦ not dependent

Yes  |  Is 17 prime?
! yes and no ¦ yes or no ¦ yes no ¦ no yes ¦ yes, no ¦ yes wait no it isnt ¦ yesterday ¦ 17=1x17 so no

Mark  |  Mark ran 5 km and Mary ran 4 km. Who ran further?
! Mary ¦ Marc and Mary ¦ not Mark ¦ Mary ran further than Mark ¦ Mark and Mary
= mark

5 m  |  Find the length of the rope.
! 5 mm ¦ 5 miles ¦ 5 mins ¦ 5 (in cm) ¦ 5, measured in feet ¦ 5 meters squared ¦ 5 milimeters ¦ 5 M^2

(3, 5)  |  Find the midpoint.
! (5,3) ¦ 5,3 ¦ (3,5) or (5,3) ¦ (1,1), (3,5) ¦ x=5, y=3 ¦ 3:5 ¦ 35 ¦ 10/2=5, 6/2=3

2, 3  |  Solve x^2-5x+6=0
! 1, 2, 3 ¦ 1+1=2, 1+2=3, 2+2=4 ¦ x=1, x=2, x=3 ¦ 2:3 ¦ 2<x<3 ¦ x=2 (rejected), x=3 ¦ x=1 so x=2, x=3, x=4

2R  |  A circle has radius R and another has radius r. Find the diameter of the first.
! 2r

e^2  |  Solve ln x = 2
= e2 ¦ x=e^2 ¦ e squared
! 2e

200  |  Write 2 × 10^2 as an ordinary number
! 2 e+3

x=1, x=-1  |  Solve x^2=1
! x=+1 ¦ 1

5  |  How many ways can it be done?
! 5!

0.5  |  Find the probability.
! 0.5% ¦ 5 ¦ .05 ¦ 0.5 in 10

4 cm  |  A square has area 16 cm². Find its side.
! 4 cm by 8 cm ¦ side = 8, perimeter = 4 ¦ area = 4, side = 2
"""


def cases(*tables):
    for block in "\n".join(tables).strip().split("\n\n"):
        head, *lines = block.strip().split("\n")
        key, _, problem = head.partition("  |  ")
        for line in lines:
            for answer in line[2:].split(" ¦ "):
                yield pytest.param(
                    key, line[0], answer.replace("⏎", "\n"), problem, id=f"{key} {line[0]} {answer}"[:90]
                )


@pytest.mark.parametrize(
    ("key", "sign", "answer", "problem"), list(cases(WORKING, NOTATIONS, WORDS, EVERYDAY, NEAR_MISSES))
)
def test_a_typed_answer_has_its_relation_to_the_key(key, sign, answer, problem):
    outcome = compare(key, answer, problem or None)
    assert outcome.relation in RELATIONS[sign], outcome.reason


@pytest.mark.parametrize("filling", ["\n", "\n ", " , ", "=1", "so ", "i think ", "(", "<mrow>", "word 1 "])
def test_a_long_run_of_one_thing_is_not_the_key(filling):
    assert compare("7", "a" + filling * (1990 // len(filling)) + "!", "What is 3 + 4?").relation != "equal"
