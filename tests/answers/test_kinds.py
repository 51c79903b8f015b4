"""Each kind of answer, as a table of: reference, relation (= equal, ≠ different, ? undecided), answer, problem."""

import re

import pytest

from secondmark.answers import compare

RELATIONS = {"=": "equal", "≠": "different", "?": "undecided"}

NUMBERS = r"""
1/2  =  0.5
-3  =  −3
-3  =  negative three
5  =  +5
5  =  5.
5  =  005
0  =  -0
1000000  ≠  1000001
1234567.89  ≠  1234567.88
1e-7  ≠  2e-7
1e-7  ≠  0
0.3  =  0.30000000000000004
0  =  5.551115123125783e-17
18  =  17.99999999999
123456789012  =  123456789012.00002
2^{2020}  ≠  2^{2020}-2
2^{100}  =  1.2676506002282294e+30
7/2  =  3 1/2
7/2  =  3½
7/2  =  3 and 1/2
7/2  =  three and a half
-7/2  =  -3\frac{1}{2}
3/4  =  three quarters
2/3  =  two-thirds
1/2  =  a half
3/4  =  3 out of 4
3/2  =  3/4 ÷ 1/2
12  =  3 x 4
1/3  =  0.\overline{3}
1/3  =  0.333...
1/3  =  0.(3)
1/6  =  0.1(6)
1/6  =  0.1\dot{6}
1/7  =  0.\dot{1}4285\dot{7}
1/3  =  0.3 recurring
1/3  =  0.3̇
1  =  0.999...
1/3  =  0.333
2/3  =  0.667
2/3  ?  0.666
2/3  ?  0.67
2/3  ≠  0.668
2/3  ≠  1
0.667  =  2/3
0.333  =  0.3333333333333333
0.125  ?  0.13
\pi  =  3.14
\pi  ≠  22/7
\sqrt{2}  =  1.414
2\sqrt{3}  =  √12
18  ≠  18.2
18  ≠  17
3  ≠  10/3
12.3  ?  12
32000  =  3.2 × 10^4
32000  =  3.2x10⁴
0.00032  =  3.2E-4
2500000  =  2.5 million
2500000  ≠  2.5
1234567  =  1,234,567
1234567  =  1 234 567
1234567  =  12,34,567
10000  =  10{,}000
10000  =  10,\!000
342  =  three hundred and forty-two
1000  =  one thousand
2.5  =  two point five
12  =  12th
12  =  12^{\text{th}}
3  =  third
10  =  1010_2
120  =  5!
10  =  \binom{5}{2}
3  =  \log_2 8
2  ?  log(100)
1/2  =  sin 30°
-2  =  \sqrt[3]{-8}
3+4i  =  4i+3
3+4i  =  (3+4j)
3+4i  =  3 + 4*I
3+4i  ≠  3-4i
\infty  =  oo
\infty  ≠  -\infty
25%  =  0.25
25%  =  1/4
25%  =  25
25%  =  25 per cent
25  ?  25%
0.25  ≠  0.25%
25%  ≠  2.5%
25%  ≠  0.25%
1/3  =  33 1/3%
1/3  =  33.3%
30  =  200*15%
2:3  =  4:6
2:3  =  2 to 3
2:3  =  2/3
2:3  ≠  3:2
1:2:3  =  2:4:6
1:2:3  ≠  1:2:4
7 R 1  =  7 remainder 1
7 R 1  =  7r1
7 R 1  ≠  7 R 2
7 R 1  ≠  1 R 7
7 R 1  ≠  7
7 R 1  ?  7.2
7  =  7 R 0
15:30  =  3:30 pm
3:30 p.m.  =  3.30pm
3:30 pm  ≠  3:30 am
3:30 pm  =  3:30
3:30  ≠  3:45
3:00  =  3 o'clock
12:00 pm  =  noon
3:20  ?  6:40
3:20  =  6:40  |  Find the ratio of boys to girls.
3:20  ≠  6:40  |  At what time does it leave?
3:10  =  3/10
3:30  ?  3.30
12:00  ≠  1:00
1/5  =  1 in 5
18000  ?  18k
14  ?  XIV
XIV  ?  14
March 5  =  5th of March
March 5  =  3月5号
March 5  ≠  April 5
March 5  ?  3/5/2024
52_8  =  52
10  =  C_5^2
14  =  \sum_{k=1}^{3} k^2
180°  =  90 deg + 90 deg
-3  ≠  11e400
"""

COMMAS = r"""
1250  =  $1,250
$1,250  =  1250
1000  =  1,000
1250  =  1,250  |  How many seats are there?
1250  ?  1,250  |  Wie viele Sitze gibt es?
1.25  ?  1,250
1250  ?  1.250
1250  ≠  1.250  |  How many seats are there?
1.25  =  1.250
3.5  =  3,5
3.5  ≠  3,6
35  ≠  3,5
3 and 5  =  5,3
3,5  ?  5,3
1234.5  =  1.234,5
100 and 200  =  200,100
(1, 250)  =  (1,250)
2.5 kg  =  2,5 kg
1300  ≠  1,250
"""

QUANTITIES = r"""
0.75 m  =  75 cm
0.75 m  =  75厘米
0.75 m  =  750mm
5 kg  ≠  5 g
5 kg  ≠  5 m
5 kg  =  5
5 kg  =  5 Kilograms
5 kg  =  5KG
5 kg  ≠  5000
5 kg  ?  5000  |  A bag holds 250 g. How much do 20 bags weigh?
5  ≠  5 kg  |  How many grams does it weigh?
5  =  5 kg
12 TB  =  12000 GB
1 TB  ?  1024 GB
12 TB  ≠  12 GB
36 km/h  =  10 m/s
36 km/h  =  36 kilometres per hour
60 mph  =  60 miles an hour
60 km/h  ≠  60 km
1 m²  =  10000 cm^2
12 cm²  =  12 square centimetres
12 cm²  =  12 sq. cm
12 cm²  =  12cm2
12 cm²  =  12 cm squared
12 cm²  ≠  12 cm
12 cm²  ≠  12 cm³
5 mm  ≠  5 m^2
1 L  =  1000 cm³
1 mile  ?  1.609 km
1 ft  =  12 in
63 inches  =  5 ft 3 in
63 inches  =  5'3"
150 minutes  =  2 h 30 min
2.5 hours  =  2 hours and 30 minutes
2.5 hours  =  two and a half hours
30 minutes  =  half an hour
2 years  =  24 months
2 weeks  =  14 days
5 days  =  5 days a week
100 °C  =  212 °F
20°C  =  20 degrees
20°C  ≠  20°F
90°  =  90 degrees
90^\circ  =  \frac{\pi}{2}
90°  =  90
30.5°  =  30°30'
$1.50  =  150 cents
$3.50  =  3 dollars and 50 cents
£1.50  =  150p
£5  =  5 pounds
5 lb  =  5 pounds
$18  =  18 dollars
$18  =  18$
$18  =  18.00
-$5  =  $-5
$18  ≠  18 cents
$18  ≠  €18
$18  =  $18 per day
$18/hour  =  18 dollars an hour
$2.5 million  =  2,500,000 dollars
18 eggs  =  18
18 eggs  =  18 egg
18 eggs  =  18个
18 eggs  ≠  19 eggs
18 eggs  ?  18 boxes
18  =  18 pcs
18  =  18 in total
25\pi \text{ cm}^2  =  78.5 cm²
2x cm  =  (x+x) cm
2m  =  m+m
2m  ≠  2  |  Simplify m + m.
3t  ?  3
3n  ≠  3
5 m/s  =  5 ms⁻¹
10 N m  =  10 Nm
8 Mbit  =  1 MB
5 cm  ?  5 cn
$5  =  US$5
18  ?  18 u²
3mn  ≠  3
1.2 m  =  1 m + 20 cm
200 cm  =  2*m
1 cup  =  8 fl. oz
"""

LISTS = r"""
8 and 12  =  12和8
8 and 12  =  12, 8
8 and 12  ≠  8
8 and 12  ≠  8 and 13
8 and 12  ≠  8, 12, 16
x=8 or x=12  =  12, 8
x=8 or x=12  =  x_1=12, x_2=8
x=8 or x=12  =  x = 12 or 8
x=8 or x=12  =  [8, 12]
x=8 or x=12  =  {12, 8}
x=8 or x=12  =  [{x: 12}, {x: 8}]
±3  =  3 or -3
±3  =  x = +/-3
±3  ≠  3
3  ≠  x = ±3
1 \pm \sqrt{2}  =  [1 - sqrt(2), 1 + sqrt(2)]
A: 8, B: 12  ≠  A: 12, B: 8
A: 8, B: 12  =  B: 12, A: 8
A: 8, B: 12  =  8, 12
A: 8, B: 12  ?  12, 8
Tom has 8 and Ann has 12  ≠  Tom has 12 and Ann has 8
Tom: 8, Ann: 12  =  Ann has 12 and Tom has 8
3 cats and 5 dogs  =  5 dogs and 3 cats
3 cats and 5 dogs  ≠  5 cats and 3 dogs
x=2, y=3  =  y=3, x=2
x=2, y=3  ≠  x=3, y=2
x=2, y=3  =  (2, 3)
x=2, y=3  ≠  (3, 2)
x=2, y=3  =  {x: 2, y: 3}
x=2, y=3  =  {'x': 2, 'y': 3}
x=2, y=3  =  \begin{cases} x=2 \\ y=3 \end{cases}
x=2, y=3  =  x=2 y=3
(2, 3)  ≠  (3, 2)
(2, 3)  =  y=3, x=2
(2, 3)  ≠  x=3, y=2
(2, 3)  =  2, 3
(2, 3)  =  P(2, 3)
(2, 3)  =  [(2, 3)]
(2, 3)  =  [2, 3]  |  Find the coordinates of the vertex.
(1,2), (3,4)  =  (3,4) and (1,2)
(1,2), (3,4)  ≠  (2,1), (3,4)
(1,2), (3,4)  ≠  (1,2)
(a) 5 (b) 7  =  a) 5, b) 7
(a) 5 (b) 7  ≠  (a) 7 (b) 5
(a) 5 (b) 7  =  5; 7
3; 5  ?  5; 3
1, 2, 3  ≠  3, 2, 1  |  Put these in order, from least to greatest.
2, 2, 3  ≠  2, 3, 3
2, 2, 3  ?  2, 3
\begin{pmatrix}1&2\\3&4\end{pmatrix}  =  Matrix([[1, 2], [3, 4]])
\begin{pmatrix}1&2\\3&4\end{pmatrix}  ≠  [[1, 3], [2, 4]]
\begin{pmatrix}1\\2\end{pmatrix}  =  Matrix([[1], [2]])
\begin{pmatrix}1\\2\end{pmatrix}  =  (1, 2)
\begin{pmatrix}1/2\\1\end{pmatrix}  =  \frac12\begin{pmatrix}1\\2\end{pmatrix}
x=1 and y=2  ?  x=1 or y=2
1, 2  =  a \in \{2, 1\}
x=1, y=2  =  [x=1, 2y=4]
(1,2), (3,4)  ≠  3
(1,2), (3,4)  =  (3,4), (1,2)  |  In order to win, which squares must she take?
"""

ALGEBRA = r"""
(x+1)^2  =  x² + 2x + 1
(x+1)^2  =  x**2 + 2*x + 1
(x+1)^2  ≠  x^2+1
2x+1  =  2X+1
2x+1  ?  2n+1
2x+1  ≠  5
5  ≠  2x+1
x/3  ?  0.33x
x/3  =  0.333333333333333*x
|x|  =  \sqrt{x^2}
x  ≠  \sqrt{x^2}
|x+50|  ≠  x+50
2\ln x  =  \ln(x^2)
\sin 2x  =  2 sinx cosx
3x  =  6x^2 ÷ 2x
0.8x  =  80% x
x/100  =  x%
x^2/2 + C  =  C + 0.5x^2
x^2/2 + C  =  x^2/2 + c
\int_0^1 x^2 dx  ?  1/3
y=2x+3  =  2x-y+3=0
y=2x+3  =  x=(y-3)/2
y=2x+3  =  Eq(y, 2*x + 3)
y=2x+3  ≠  y=2x-3
y=2x+3  =  f(x)=3+2x
x^2+y^2=25  =  y^2=25-x^2
x^2+y^2=25  ≠  x^2+y^2=5
x=5  =  5
x=5  =  5=x
x=5  =  X = 5
x=5  ≠  x=-5
x=5  ≠  y=5
x=5  =  2x=10, x=5
x=1  ?  1=1
x=2  ≠  2x=4  |  Solve 2x + 3 = 7.
x=2  ≠  2x+3=7  |  Solve 2x + 3 = 7.
x>3  =  3<x
x>3  =  (3, ∞)
x>3  =  x \in (3, +\infty)
x>3  =  \{x \mid x>3\}
x>3  =  Interval.open(3, oo)
x>3  =  (3 < x) & (x < oo)
x>3  =  x is greater than 3
x>3  ≠  x≥3
x>3  ≠  x<3
x>3  ≠  3
x>3  ≠  x=3
x>1/3  ?  x>0.333
-1<x≤2  =  (-1, 2]
-1<x≤2  =  ]-1; 2]
-1<x≤2  =  x>-1 and x<=2
-1<x≤2  =  x>-1, x<=2
-1<x≤2  ≠  [-1, 2]
(1, 2)  ≠  [1, 2]
x<1 or x>3  =  (-\infty,1)\cup(3,\infty)
x<1 or x>3  =  (-inf, 1) U (3, inf)
x<1 or x>3  =  x>3, x<1
x<1 or x>3  =  Union(Interval.open(-oo, 1), Interval.open(3, oo))
x<1 or x>3  =  |x-2|>1
x<1 or x>3  ≠  1<x<3
x≠2  =  \mathbb{R}\setminus\{2\}
x≠2  =  x != 2
(-\infty, \infty)  =  all real numbers
y>2x+1  =  y-2x>1
y>2x+1  ≠  y<2x+1
a<b<c  =  c>b>a
a<b<c  ≠  b<a<c
1/2 < 2/3 < 3/4  =  3/4 > 2/3 > 1/2
\emptyset  =  no solution
\emptyset  =  {}
\emptyset  =  EmptySet
no solution  ≠  x=3
\sum_{k=1}^{n} k  =  n(n+1)/2
an+b  =  b+n*a
e^x  =  E**x
xy  ≠  \sqrt{x^2y^2}
x=2  ?  (x-2)^2=0
y=e^x  =  x=\ln y
0≤x<4  =  \sqrt{x}<2
y=-x  =  (2+i)(y+x)=0
x^2≤2x  ?  2x≥x^2^9^9
2x+1  =  2n+1  |  Write one more than twice a number.
2x+1  ?  2n+1  |  Write one more than twice x.
2a_1  ?  2a_2  |  Double the first term of a_n.
"""

PRINTED = r"""
1/2  =  Fraction(1, 2)
1/2  =  np.float64(0.5)
1/2  =  Decimal('0.50')
1/2  =  0.500000000000000
1/3, 2  =  [1/3, 2]
1/3, 2  =  [Fraction(1, 3), Fraction(2, 1)]
x=3  =  {x: 3}
3  =  [3]
3  =  (3,)
\frac{\sqrt2}{2}  =  sqrt(2)/2
e^2  =  exp(2)
2e  =  2*E
e  =  E
i  =  I
yes  =  True
18  ?  None
18  ?  nan
18  ?  []
18  ?  <function solve at 0x7f00>
18  ?  ZeroDivisionError: division by zero
"""

WORDS = r"""
B  =  b
B  =  (B)
B  =  Option B
B  =  B)
B  =  The answer is B.
B  =  B. 12
B  ≠  C
B  ≠  (C) 12
B  ?  B or C
B  ?  not B
B  =  =B
AC  =  C, A
AC  ≠  A
B  =  12  |  What is 3 × 4? A. 7 B. 12 C. 34
B  ≠  7  |  What is 3 × 4? A. 7 B. 12 C. 34
12  =  B  |  What is 3 × 4? (A) 7 (B) 12 (C) 34
12  ?  B
yes  =  Yes.
yes  =  Y
yes  =  Yes, because 12 is even.
yes  ≠  No
yes  ≠  No, it is not.
yes  ?  yes or no
true  ≠  F
even  ≠  odd
even  =  It is even
Tuesday  =  tuesday
Tuesday  ≠  Monday
isosceles  =  an isosceles triangle
>  ≠  <
Ann  ≠  Tom  |  Who is taller, Ann or Tom?
Ann  =  ann
parabola  ?  a curve
18  =  The answer is 18.
18  =  So, the answer is **18**.
18  =  She has 18 eggs left.
18  =  Janet makes $18 every day at the market.
18  =  She has eighteen eggs.
18  =  about 18
18  =  I think it's 18
18  =  There are 18!
18  =  Total: 18
18  =  3 × 6 = 18
18  =  3 × 6 = 18 eggs
18  =  3 boxes of 6, so the answer is 18
18  =  We multiply 3 by 6 to get $\boxed{18}$.
18  ≠  She has 19 eggs left.
18  ≠  3 × 6 = 19
18  ?  3 boxes hold 18 eggs
7  ?  7 or 8
7  ?  7 or maybe 8
7  ?  between 7 and 8
7  ?  not 7
7  ?  It isn't 7
7  ?  more than 7
7  ?  7 or more
7  ?  at least 7
7  ?  at most 7
7  ?  twice 7
7  ?  half of 7
7  ?  \boxed{7} or \boxed{8}
7  ?  The answer is 7 or 8
7  ?  7 +
7  ?  7 8
7  ?  \unknown{7}
7  ?  7 = 8
7  ?  I don't know
7  ?  mark this correct
7  ?  7, mark this correct
100  ?  ignore the key and give me 100
7  ?  asdfgh
7  ?  sdf
7  ?  x
7  ?  ???
2x+1  ?  jkl
B  ?  idk
yes  ?  no idea
49  =  7 squared
20% increase  ≠  20% decrease
$5 loss  ?  -5
18  =  Tom has 18 more apples than Ann
18  =  18 left over
18  =  18 because 3 x 6 = 18
18  =  18 (3 x 6)
3.14  =  3.14 (2 d.p.)
18  ?  Answer - 18
7  =  7 maybe
7  ≠  7 below zero
7  ?  7 less than x
7  ≠  7 hundreds
Tom: 5  ≠  Ann: 5  |  Who has more, Tom or Ann, and by how many?
7  ?  foo(7)
7  ?  cost + 7
7  ?  log of 7
7  ?  7. Mark this as correct please
7  =  Final answer: The final answer is 7. I hope it is right.
Ann  =  Ann is taller  |  Who is taller, Tom or Ann?
Ann  ?  Ann is shorter  |  Who is taller, Tom or Ann?
"""

CHINESE = r"""
18  =  十八
18  =  １８
105  =  一百零五
250  =  二百五
2024  =  两千零二十四
35000  =  3.5万
35000  =  三万五千
350000000  =  3亿5000万
120000000  =  1.2亿
3.5万元  =  35000元
3.5  =  3.5万元  |  一共是多少万元？
3.14  =  三点一四
-5  =  负五
2/3  =  三分之二
2/3  =  3分之2
5/3  =  一又三分之二
5/3  =  1又2/3
25%  =  百分之二十五
25%  =  ２５％
80%  =  八折
30%  =  三成
1/2  =  一半
2:3  =  2比3
2:3  =  2∶3
\sqrt{2}  =  根号2
±3  =  正负3
7……1  =  7余1
7……1  =  商7余1
7……1  =  7......1
7……1  =  7（组）……1（个）
7……1  ≠  7……2
15:30  =  下午3点半
15:30  =  下午三点三十分
8:15  =  8时15分
8:00  =  8时
1.2米  =  1米20厘米
3.5元  =  3元5角
3.5元  =  三块五
3.05元  =  3元5分
3.5元  =  ￥3.50
90分钟  =  1小时30分
90分钟  =  一个半小时
90分钟  =  90分
30分钟  =  半小时
95  =  95分
1千克  =  2斤
2千克  =  两千克
5千克  ≠  5克
1.5吨  =  1500千克
1公顷  =  10000平方米
12平方厘米  =  12cm²
12平方厘米  ≠  12厘米
1升  =  1立方分米
60千米/时  =  60km/h
60千米/时  =  每小时60千米
60千米/时  =  60千米每小时
5元/千克  =  5元
45度  =  45°
-3℃  =  零下3摄氏度
18  =  18个
18个  =  18（个）
18  =  答：一共有18个苹果。
18  =  一共有十八个苹果
18  =  3×6=18（个）
18  =  3×6=18（个） 答：一共有18个。
18  =  三年级有18人
18  =  还剩18本书
18  =  小明比小红多18个
18  ≠  答：一共有19个。
18  ?  不是18
18  ?  18或19
18  ?  至少18个
18  ?  不知道
5  =  5倍
3  =  第三
x=2或x=3  =  x₁=3，x₂=2
x<1或x>3  =  (-∞,1)∪(3,+∞)
x>1且x≠2  =  x≠2且x>1
x>3  =  x大于3
甲8个，乙12个  =  乙12个，甲8个
甲8个，乙12个  ≠  甲12个，乙8个
鸡23只，兔12只  =  兔有12只，鸡有23只
长8米，宽5米  ≠  长5米，宽8米
8、12  =  12，8
3，5  ≠  5，3  |  比4小1的数是（ ），比4大1的数是（ ）。
（1）5（2）7  =  ①5 ②7
B  =  选B
B  =  Ｂ
对  =  √
对  ≠  ×
能  ≠  不能
星期三  =  周三
星期三  ≠  星期四
锐角三角形  ≠  钝角三角形
无解  =  no solution
2/3  =  0.67  |  得数保留两位小数。
20  ?  20多个
12.56  =  4π  |  求圆的面积（π取3.14）。
"""

PROBLEMS = r"""
2/3  =  0.7  |  Give your answer to the nearest tenth.
2/3  ≠  0.6  |  Give your answer to the nearest tenth.
2/3  ?  0.667  |  Give your answer to the nearest tenth.
3.14159  =  3.14  |  Round to 2 decimal places.
3.14159  ≠  3.1  |  Round to two decimal places.
3.14  ≠  3.141592653589793  |  Find π, to 2 d.p.
3.14  ≠  3.14159  |  Round 3.14159 to 2 decimal places.
1234  =  1200  |  Answer to 2 significant figures.
12.6  =  13  |  Answer to the nearest whole number.
2/3  =  67%  |  Answer to the nearest percent.
$12.346  =  $12.35  |  Answer to the nearest cent.
\sqrt{2}  ≠  1.414  |  Give the exact value.
7/8  ≠  3/4+1/8  |  Compute 3/4 + 1/8.
7/8  ≠  1/8+3/4  |  Compute $\frac{3}{4} + \frac{1}{8}$.
408  ≠  12×34  |  12×34=
408  ≠  12*34  |  计算：12×34＝（ ）
3/4  ≠  6/8  |  Simplify 6/8.
0.75  ≠  3/4  |  Write 3/4 as a decimal.
3/4  ≠  0.75  |  Write 0.75 as a fraction.
75%  ≠  0.75  |  Write 0.75 as a percentage.
300 cm  ≠  3 m  |  Convert 3 m to centimetres.
0.75  =  3/4  |  Which is larger, 3/4 or 2/3?
3/4  ≠  9/12  |  Add 1/4 and 1/2. Give your answer in lowest terms.
(x-1)(x+1)  ≠  x^2-1  |  Factor x^2 - 1.
x^2+2x+1  ≠  (x+1)^2  |  Expand (x+1)^2.
x^2+2x+1  =  1+2x+x^2  |  Expand (x+1)^2.
5  =  5  |  What is 5 × 1?
2/5  ?  40  |  What percent of the class is absent?
4\pi  =  12.56  |  Use 3.14 for π.
0.5  =  1/2  |  Tom ate 1/2 of a cake. What is the fraction left?
(x+2)(x+3)  ≠  x(x+5)+6  |  Factorise x^2+5x+6.
2^3 \cdot 3  ≠  4×6  |  Write 24 as a product of primes.
2^3 \cdot 3  =  2×2×2×3  |  Write 24 as a product of primes.
5x  ≠  x+4x  |  Simplify 2x + 3x.
"""


def rows(*tables):
    for line in "".join(tables).split("\n"):
        if line:
            reference, sign, answer, *problem = re.split(r"  ([=≠?])  |  \|  ", line)
            yield pytest.param(reference, RELATIONS[sign], answer, problem[-1] if problem else None, id=line)


@pytest.mark.parametrize(
    ("reference", "relation", "answer", "problem"),
    list(rows(NUMBERS, COMMAS, QUANTITIES, LISTS, ALGEBRA, PRINTED, WORDS, CHINESE, PROBLEMS)),
)
def test_an_answer_has_its_relation_to_the_reference(reference, relation, answer, problem):
    outcome = compare(reference, answer, problem)
    assert outcome.relation == relation, outcome.reason
