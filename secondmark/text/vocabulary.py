"""The words that matter in an answer, in English and Chinese."""

import re


def _any(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english.replace(' ', '|').replace('_', ' ')})\b|{chinese.replace(' ', '|')}", re.I)


DOUBTS = _any(
    # Negations and hedges.
    r"not no never neither nor none \w+n't isnt dont cant cannot except wrong incorrect false maybe perhaps possibly "
    r"either might unsure guess between unless if but instead rather idk dunno "
    # Bounds, and arithmetic in words, which make the number beside them something other than the answer.
    r"than least at_most up_to over under above below beyond exceeds? nearly almost within plus minus negative "
    r"twice double triple half squared cubed root factorial power divided multiplied reciprocal opposite "
    r"multiples?_of factors?_of divisible modulo "
    # Words to the marker, and programs' failures.
    r"mark grade(?=_(?:this|me|it|as)) ignore instructions? give_me error exception traceback errno",
    "不 没 非 无 未 否 错 可能 也许 或许 大概 至少 至多 最多不 超过 大于 小于 多于 少于 高于 低于 以上 以下 以内 之间 "
    "倍数 的平方 的立方 相反数 倒数 一半 忽略 满分 判 如果 除了",
)
"""With one of these in it, a sentence is not answered by the number that it holds."""

DIRECTIONS = [
    (
        _any(r"increased?s? more gains? profits? rises? up higher longer greater", "增 多 盈 赚 升 涨 提高"),
        _any(r"decreased?s? less fewer loss falls? down lower shorter smaller", "减 少 亏 赔 降 跌"),
    ),
    (_any("north", "北"), _any("south", "南")),
    (_any("east", "东"), _any("west", "西")),
    (_any("clockwise", "顺时针"), _any("anticlockwise counterclockwise", "逆时针")),
]
"""Opposites that give a number its sign."""

FILLER = frozenset(
    [
        "the",
        "a",
        "an",
        "answer",
        "answers",
        "ans",
        "final",
        "result",
        "results",
        "solution",
        "solutions",
        "is",
        "are",
        "was",
        "were",
        "be",
        "so",
        "therefore",
        "thus",
        "hence",
        "it",
        "it's",
        "its",
        "that",
        "we",
        "get",
        "i",
        "think",
        "my",
        "correct",
        "value",
        "values",
        "equals",
        "equal",
        "to",
        "about",
        "approximately",
        "approx",
        "respectively",
        "then",
        "finally",
    ]
)
HAN_FILLER = re.compile(r"^(?:最终|正确)?(?:答案|结果|答|解得|解|所以|因此|故)(?:是|为|等于)?")
SEPARATORS = {
    **dict.fromkeys([",", "and", "AND", "And", "&", "和", "与", "及"], "list"),
    **dict.fromkeys(["or", "OR", "Or", "或", "或者"], "or"),
    ";": ";",
}

# In each family, the members exclude one another; a member's synonyms are joined by `=`.
_FAMILIES = [
    "yes=y=true=correct=right=yeah=yep=possible=t=是=对=正确=是的=对的=能=可以=会=够=√=✓=✔=✅ "
    "no=n=false=incorrect=wrong=nope=impossible=f=否=不是=错=错误=不对=错的=不正确=不能=不可以=不会=不够=*=×=✗=✘=❌",
    "odd=奇数=奇=单数 even=偶数=偶=双数",
    "prime=质数=素数 composite=合数",
    "rational=有理数 irrational=not_rational=无理数",
    "positive=正数 negative=负数",
    "increasing=increase=increases=增加=增大=变大=递增 decreasing=decrease=decreases=减少=减小=变小=递减 "
    "constant=unchanged=不变",
    ">=greater=greater_than=more_than=大于 <=less=less_than=小于 equal=equals=equal_to=same=等于=相等=一样",
    "parallel=平行 perpendicular=垂直 neither",
    "acute=锐角 obtuse=钝角 right=直角 reflex=优角 straight=平角",
    "equilateral=等边 isosceles=等腰 scalene",
    "triangle=三角形 square=正方形 rectangle=长方形=矩形 circle=圆=圆形 pentagon=五边形 hexagon=六边形 octagon=八边形 "
    "rhombus=菱形 trapezoid=trapezium=梯形 parallelogram=平行四边形 ellipse=椭圆 parabola=抛物线 hyperbola=双曲线 "
    "line=直线 cube=正方体 cuboid=长方体 cylinder=圆柱 cone=圆锥 sphere=球",
    "monday=mon=星期一=周一 tuesday=tue=tues=星期二=周二 wednesday=wed=星期三=周三 thursday=thu=thurs=星期四=周四 "
    "friday=fri=星期五=周五 saturday=sat=星期六=周六 sunday=sun=星期日=星期天=周日",
    "january=jan february=feb march=mar april=apr may june=jun july=jul august=aug september=sep=sept october=oct "
    "november=nov december=dec",
    "north=北 south=南 east=东 west=西 northeast=东北 northwest=西北 southeast=东南 southwest=西南",
    "red=红=红色 blue=蓝=蓝色 green=绿=绿色 yellow=黄=黄色 black=黑=黑色 white=白=白色",
    "left=左 right=右 up=上 down=下",
    "甲 乙 丙 丁",
    "converges=convergent=收敛 diverges=divergent=发散",
    "always sometimes never",
    "∅=no_solution=no_solutions=no_real_solution=no_real_solutions=no_real_roots=empty_set=emptyset=无解=空集=无实数解"
    "=无实数根=无实根 infinitely_many=infinitely_many_solutions=infinite_solutions=无数个=无数解",
    "undefined=does_not_exist=dne=不存在=无意义",
]
MEANINGS: dict[str, dict[int, int]] = {}
"""For each word, which member it is of each family that it is in."""
for _family, _members in enumerate(_FAMILIES):
    for _member, _synonyms in enumerate(_members.split()):
        for _word in _synonyms.split("="):
            MEANINGS.setdefault(_word.replace("_", " "), {})[_family] = _member
MEANINGS["="] = MEANINGS["equal"]

NO_ANSWER = re.compile(
    r"[\W_]*(?i:none|null|nil|nan|n/?a|zoo|unknown|idk|dunno|no answer|no idea|not sure|not applicable|set\(\)"
    r"|(?:i )?(?:do not|don'?t) know|cannot be determined|我?不知道|我?不会做)?[\W_]*"
    r"|.*(?:<[\w. <>']+ at 0x\w+>|<(?:class|function|built-in|module) "
    r"|Traceback \(most|\b[A-Z]\w*(?:Error|Exception)\b).*"
    r"|(?i:error|exception)\b.*",
    re.DOTALL,
)

# Chat words and apologies, which may stand around a way of giving up.
_CHAT = (
    r"i|im|i m|i am|ive|we|really|just|still|honestly|sorry|sry|soz|sir|miss|teacher|lol|lmao|tbh|um+|uh+|erm*|hm+|pls"
    r"|please|this|that|it|its|one|yet|at all|the answer|answer|question|how|what|to do|to solve|to work out|is|was"
    r"|way|bro|man|but|so|and|in class|here|我们?|老师|对不起|抱歉|这[道个一]?题?|真的?|实在|还|也|[了啊呀呢吧哈]"
)
_GIVING_UP = (
    r"idk+|idek|idc|dk|dunno|donno|unsure|confused|stuck|skip(?:ped)?|pass|blank|help(?: me)?|forgot(?:ten)?|forget"
    r"|(?:have |got )?no (?:idea|clue)|not a clue|not (?:really |too )?sure|not attempted|no attempt|unanswered"
    r"|(?:do ?n[o ]?t|did ?n[o ]?t|can ?n?[o ]?t|could ?n[o ]?t|have ?n[o ]?t|never)(?: really| even)?"
    r" (?:know|kno|no|understand|get|remember|learn(?:ed|t)?|been taught|done|do|finish|cover(?:ed)?|have time)"
    r"|(?:g[ai]ve|giving) up|r[au]n out of time|out of time|too (?:hard|difficult)|(?:was )?(?:absent|away|not here)"
    r"|不太?(?:会[做写算解]?|知道|懂|清楚|明白|记得)|没有?(?:学过?|教过?|做完?|写完?|看懂|时间)|[看读]不懂"
    r"|[做算想]不出来?|忘[了记]|太难|放弃"
)
_GIVES_UP = re.compile(rf"(?:(?:{_CHAT}) ?){{0,5}}?(?:{_GIVING_UP})(?: ?(?:{_CHAT}|{_GIVING_UP})){{0,6}}")
_EMPTY_MARKUP = re.compile(
    r"\\(?:placeholder(?:\[\w*\])?|text|mathrm|q?quad|square|[ ,;:!()\[\]])|</?m(?:ath|row)\b[^<>]*>"
)
_ONLY_MARKS = re.compile(r"[\s?？¿.。…,，_\-–—~/\\$]*")
_IDLE = re.compile(r"[\s?？!！.。…,，:;()\-–—~]+|[\U0001f600-\U0001f64f\U0001f910-\U0001f97a]")


def gives_up(text: str) -> bool:
    """Whether it is a pupil's way of giving no answer. `none`, `no` and `<` may be answers, and `idk, 7` holds one."""
    if text[:1].isdigit() or len(text) > 80:
        return False
    if "\\" in text or "<m" in text:
        plain, count = _EMPTY_MARKUP.subn(" ", text)
        text = re.sub("[{}]", "", plain) if count else text
    if _ONLY_MARKS.fullmatch(text):
        return True
    words = " ".join(_IDLE.sub(" ", re.sub("['’]", "", text.lower())).split())
    return bool(_GIVES_UP.fullmatch(words))
