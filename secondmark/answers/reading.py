"""Reading a whole answer: its notations of its own (clock times, choices, remainders), its parts and their names."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction

from secondmark.answers.grammar import MAX_DEPTH, RELATIONS, parse_tokens
from secondmark.answers.numerals import in_digits
from secondmark.answers.printouts import as_maths
from secondmark.answers.readings import Amount, Choice, Clock, Formula, Reading, Several, Shape, Statement, Words
from secondmark.answers.spelling import MAX_LENGTH, braced, respell
from secondmark.answers.statements import as_statement
from secondmark.answers.tokens import CLOSERS, OPENERS, Token, tokenize
from secondmark.answers.tree import Node, Unreadable, number, variables
from secondmark.answers.values import compound, is_prose, read_value, spelt, wording
from secondmark.answers.vocabulary import DOUBTS, FILLER, HAN_FILLER, MEANINGS, SEPARATORS

MAX_PARTS = 100

_BOX = re.compile(r"\\(?:boxed|fbox)\s*(?=\{)")
_CUE = re.compile(r"(?:\banswers? (?:is|are)\b:?|\b(?:answer|ans) ?[:=]|答案(?:是|为|:):?|答:|####)", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w)\]}])\*\*(\S.*?)\*\*(?![\w(])|`(.+)`|^\"(.+)\"$|^'(.+)'$")
_SIGNS_IN_WORDS = {
    **dict.fromkeys(["大于等于", "不小于", "greater than or equal to", "at least"], "≥"),
    **dict.fromkeys(["小于等于", "不大于", "less than or equal to", "at most"], "≤"),
    **dict.fromkeys(["不等于", "not equal to"], "≠"),
    **dict.fromkeys(["等于", "equals", "equal to"], "="),
    **dict.fromkeys(["大于", "greater than", "more than"], ">"),
    **dict.fromkeys(["小于", "less than"], "<"),
}
_REWRITES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (
        re.compile(rf"(?<![a-zA-Z])([b-z]) ?(?:is )?({'|'.join(_SIGNS_IN_WORDS)})"),
        lambda match: match[1] + _SIGNS_IN_WORDS[match[2]],
    ),
    (re.compile("且"), " and "),
    (re.compile(r"(?<=[\u4e00-\u9fff])(?=(?:和|与|或者|或)[-\d(a-zA-Z甲乙丙丁])|(?<=[和与或])(?=[甲乙丙丁])"), " "),
    (re.compile(r"(?i)(?:all )?real numbers|all reals|全体实数|任意实数|一切实数|^Reals$"), "reals"),
    (re.compile(r"(?<=[)\]}⦄]) ?[Uu] ?(?=[(\[{⦃])"), "∪"),
    (re.compile(r"(?<=∈) ?R\b"), " reals"),
    # ]1; 2[ is the open interval.
    (re.compile(r"(?<![^ ∪∈=])\](?=[^\[\]]+[,;][^\[\]]+[\[\]])"), "("),
    (re.compile(r"(?<=[\d∞])\[(?= ?(?:∪|$))"), ")"),
    # A condition that names no value, such as `for all n`, is not part of the answer.
    (
        re.compile(
            r"(?<=.)(?:[,(]? *\b(?:for (?:all|any|some|every|each)|where)\b[^=\d<>≤≥≠]*|[,(] *[a-z] ?∈ ?[ZN]\)?)$"
        ),
        "",
    ),
    # Parts may be parted by a new line, or by nothing but a space before the next name.
    (re.compile(r"\s*\n\s*"), ", "),
    (re.compile(r"([=:] ?-?[\d./]+) +(?=[a-zA-Z](?:_?\d)? ?[=:] ?-?[\d./]+(?:$| ))"), r"\1, "),
    (re.compile(r"(\d[\u4e00-\u9fff]+) +(?=[\u4e00-\u9fff]+:? ?\d)"), r"\1, "),
]
_PART_LABEL = re.compile(
    r"(?<![a-zA-Z*/+^-])\(([1-9a-h]|i{1,3}|iv)\)|(?:^|(?<=[\s,;\u4e00-\u9fff]))([1-9a-h])(?:\)|\. )"
)
_LABEL_ORDERS = (list("123456789"), list("abcdefgh"), ["i", "ii", "iii", "iv"])


def read(text: str, decimal_mark: str = ".") -> Reading:
    """Never raises: what cannot be read is `Words`, with the fault."""
    try:
        if len(text) > MAX_LENGTH:
            return Words("", f"it is longer than {MAX_LENGTH:,} characters")
        if "box" in text and _BOX.search(text):
            return _boxed(text, decimal_mark)
        plain = _EMPHASIS.sub(lambda match: match[match.lastindex or 0], text.strip())
        return _whole(respell(as_maths(plain)), decimal_mark)
    except Unreadable as fault:
        return Words("", str(fault))
    except RecursionError:  # the caller's own stack was nearly full
        return Words("", "it is nested too deeply")


def _boxed(text: str, decimal_mark: str) -> Reading:
    boxes, outside, end = [], "", 0
    while match := _BOX.search(text, end):
        outside += text[end : match.start()] + " "
        inside, end = braced(text, match.end())
        boxes.append(inside)
    outside += text[end:]
    whole = _whole(respell(text), decimal_mark)
    if (len(boxes) == 1 and not isinstance(whole, Words | Several)) or re.search(r"\b(?:not|or)\b|n't|[不或]", outside):
        return whole
    return _whole(respell(", ".join(dict.fromkeys(boxes))), decimal_mark)


def _whole(text: str, decimal_mark: str) -> Reading:
    text = text.removesuffix(".").strip() if not text.endswith("..") else text
    if cues := list(_CUE.finditer(text)):
        before, after = text[: cues[-1].start()], text[cues[-1].end() :].strip()
        if after and len(cues) == 1 and not DOUBTS.search(before):
            text = after
    if text.lower() in MEANINGS and not (text.isascii() and text.isalpha() and len(text) == 1):
        return Words(text.lower())
    text = in_digits(text).strip()
    for pattern, notation in _NOTATIONS:
        if (match := pattern.fullmatch(text)) and (reading := notation(match, decimal_mark)):
            return reading
    return _labelled(text, decimal_mark) or _ordinary(text, decimal_mark)


def _ordinary(text: str, decimal_mark: str) -> Reading:
    if decimal_mark == "list":
        text = re.sub(r"(?<=\d) +(?=-?\d)", ", ", text)
    if len(text) > 2:
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
    return _parts(tokenize(text, decimal_mark), 0)


def _clock(match: re.Match[str], decimal_mark: str) -> Reading | None:
    half = (match["before"] or match["after"] or "").lower()[:1]
    hours, seconds = int(match["hours"]), int(match["seconds"] or 0)
    minutes = int(match["minutes"] or match["han"] or (30 if match["half"] else 0))
    if not (half or match["minutes"] or match["oclock"]) or hours > 24 or minutes > 59 or seconds > 59:
        return None
    others: tuple[Reading, ...] = ()
    if (not half and ":" in match[0] and not match["oclock"]) or ("时" in match[0] and not half):
        others = (_ordinary(match[0], decimal_mark),)
    elif not minutes:
        others = (Amount(Fraction(hours), number(hours), places=0),)
    if half and hours <= 12:
        hours = hours % 12 + (12 if half in "p下晚傍" or (half == "中" and hours % 12 < 3) else 0)
    return Clock(Fraction(hours * 3600 + minutes * 60 + seconds), bool(half) or not 0 < hours <= 12, others=others)


def _remainder(match: re.Match[str], decimal_mark: str) -> Reading:
    return Several([_ordinary(part, decimal_mark) for part in match.groups()], "remainder")


def _choice(match: re.Match[str], decimal_mark: str) -> Reading | None:
    letters = re.sub(r"and|[^A-Za-z]", "", match["letters"])
    if len(set(letters)) < len(letters):
        return None
    return Choice(letters.upper(), others=(_ordinary(match["letters"], decimal_mark),))


def _choice_with_content(match: re.Match[str], decimal_mark: str) -> Reading | None:
    content = match["content"]
    if (
        re.search(r"(?<![\w])\(?[A-Ea-e]\)|\b[A-E]\b|^[-+*/^=(] ", content)
        or DOUBTS.search(content)
        or " or " in content
    ):
        return None
    return Choice((match["a"] or match["b"]).upper(), others=(_ordinary(content, decimal_mark),), in_prose=True)


def _ratio_in_words(match: re.Match[str], decimal_mark: str) -> Reading:
    ratio = replace(_ordinary(f"{match[1]}:{match[2]}", decimal_mark), others=())
    return Words(match[0], "it may be a range", others=(ratio,))


def _yes_or_no(match: re.Match[str], _: str) -> Reading | None:
    if re.search(r"\b(?:yes|or|maybe)\b|\bno$|[或?]", match[2], re.IGNORECASE):
        return None
    return Words(match[1].lower(), rest=" ".join(match[2].lower().split()))


_NOTATIONS: list[tuple[re.Pattern[str], Callable[[re.Match[str], str], Reading | None]]] = [
    (re.compile(pattern), notation)
    for pattern, notation in [
        (
            r"(?i)(?:at )?(?P<before>上午|早上|早晨|凌晨|中午|下午|傍晚|晚上)? ?(?P<hours>\d\d?)"
            r"(?:(?: ?: ?|\.(?=\d\d ?[ap]))(?P<minutes>\d\d)(?::(?P<seconds>\d\d))?)?"
            r"(?P<oclock> ?o'? ?clock|(?:点钟?|时)"
            r"(?:(?P<han>\d\d?)分?|(?P<half>半)|整)?)? *(?P<after>[ap] ?\.? ?m)?",
            _clock,
        ),
        (
            r"(?i)(?:\d+ ?[÷/] ?\d+ ?= ?)?(?:商是?|quotient:? )?(\d+)(?: ?\(?[\u4e00-\u9fff]\)?)??[ ,]*"
            r"(?:r\.?|rem\.?|(?:with (?:a )?)?remainder(?: of|:)?|余数?是?|\.{3,}|\*{3,}|\^{3}) *"
            r"(\d+)(?: ?\(?[\u4e00-\u9fff]\)?)?",
            _remainder,
        ),
        (
            r"(?:(?i:option|choice|letter)s? |故?选择?项?:? ?)?[(\[]? *"
            r"(?P<letters>[A-Ha-e]|[A-E]{2,5}|[A-E](?:(?:, *| and |和| )[A-E]){1,4}) *[)\]]?(?:选?项| is correct)?",
            _choice,
        ),
        (
            r"(?:(?i:option) )?(?:\((?P<a>[A-Ea-e])\) +|(?P<b>[A-Ea-e])(?: ?\. |\) ?|(?<=[A-E])\.))(?P<content>.+)",
            _choice_with_content,
        ),
        (r"(?is)(yes|no|true|false|是|不是|对|不对|能|不能|够|不够) *[,.;:!] *(.*)", _yes_or_no),
        (
            r"(?i)(?:12 )?(noon|midday|midnight)",
            lambda match, _: Clock(Fraction(0 if "night" in match[0] else 43200), True),
        ),
        (r"(\d+) to (\d+)", _ratio_in_words),
        (r"(-?\d+\.\d+)\((\d+)\)", lambda match, mark: _ordinary(f"{match[1]}‾{match[2]}", mark)),
    ]
]


def _labelled(text: str, decimal_mark: str) -> Reading | None:
    """(a) 5 (b) 7"""
    if not _PART_LABEL.match(text):
        return None
    labels = [
        label
        for label in _PART_LABEL.finditer(text)
        if not label[2] or text.count("(", 0, label.start()) <= text.count(")", 0, label.start())
    ]
    names = [label[1] or label[2] for label in labels]
    order = next((order for order in _LABEL_ORDERS if sorted(names) == order[: len(names)]), None)
    ends = [*(label.start() for label in labels[1:]), len(text)]
    contents = [text[label.end() : end].strip(" ,;.:") for label, end in zip(labels, ends, strict=True)]
    if len(labels) < 2 or order is None or not all(part and part[-1] not in "+-*/" for part in contents):
        return None
    parts = sorted(zip(names, contents, strict=True))
    return Several(
        [replace(_whole(part, decimal_mark), name=f"part {order.index(name) + 1}") for name, part in parts], ";"
    )


def _split(tokens: list[Token], signs: Collection[str]) -> tuple[list[list[Token]], list[str]]:
    """The stretches between those of the signs that are outside all brackets, and those signs."""
    pieces: list[list[Token]] = [[]]
    found, depth = [], 0
    for token in tokens:
        if depth <= 0 and token.text in signs:
            pieces.append([])
            found.append(token.text)
        else:
            depth += (token.text in OPENERS) - (token.text in CLOSERS)
            pieces[-1].append(token)
    return pieces, found


def _parts(tokens: list[Token], depth: int) -> Reading:
    if depth > MAX_DEPTH:
        raise Unreadable(f"it is nested more than {MAX_DEPTH} deep")
    pieces, signs = _split(tokens, SEPARATORS)
    if not signs:
        return _part(tokens, depth)
    if len(pieces) > MAX_PARTS:
        raise Unreadable(f"it has more than {MAX_PARTS} parts")
    kinds = {SEPARATORS[sign] for sign in signs}
    shape: Shape = "or" if "or" in kinds else ";" if ";" in kinds else "list"
    if len(kinds) > 1 and shape != "list":
        groups, _ = _split(tokens, {sign for sign in signs if SEPARATORS[sign] == shape})
        if all(any(token.text == "=" for token in group) and _split(group, SEPARATORS)[1] for group in groups):
            return Several([_parts(group, depth + 1) for group in groups], shape)
    parts = [_part(piece, depth) for piece in pieces if not _is_filler(piece)]
    if len(parts) == 1 and shape != "or":
        return parts[0]
    if len(parts) < 2 or any(isinstance(part, Words) and DOUBTS.search(part.text) and part.fault for part in parts):
        return Words(spelt(tokens), "it is hedged, or is not one answer")
    return _joined(parts, shape, tokens)


def _is_filler(tokens: list[Token]) -> bool:
    return all(
        (token.kind == "word" and token.text.lower() in FILLER) or HAN_FILLER.fullmatch(token.text) for token in tokens
    )


def _joined(parts: list[Reading], shape: Shape, tokens: list[Token]) -> Reading:
    flat = [
        inner
        for part in parts
        for inner in (part.parts if _is_alternatives(part) and isinstance(part, Several) else [part])
    ]
    several = Several(flat, shape)
    statements = [_statement_of(part) for part in parts]
    if all(statements):
        trees = tuple(tree for tree in statements if tree)
        one_unknown = len({variables(tree) for tree in trees}) == 1 and len(variables(trees[0])) == 1
        op = "or" if shape == "or" or (one_unknown and any(part.name for part in parts)) else "and"
        said = {token.text for token in tokens} & {"and", "or"}
        whole = _try_statement(tokens) if len(said) == 2 else Node(op if said or op == "or" else "list", trees)
        if whole and one_unknown and any(isinstance(part, Statement) for part in parts):
            return Statement(whole, others=(several,))
        several.others = (Statement(whole),) if whole else ()
    elif shape == "list" and all(isinstance(part, Amount) for part in parts):
        total = compound([part for part in parts if isinstance(part, Amount)])
        several.others = (total,) if total else ()
    return several


def _is_alternatives(part: Reading) -> bool:
    return isinstance(part, Several) and part.shape == "list"


def _statement_of(part: Reading) -> Node | None:
    return next((other.tree for other in (part, *part.others) if isinstance(other, Statement)), None)


def _try_statement(tokens: list[Token]) -> Node | None:
    try:
        return as_statement(parse_tokens(tokens))
    except Unreadable:
        return None


def _part(tokens: list[Token], depth: int) -> Reading:
    if len(tokens) > 1:
        if tokens[0].text in ("=", "≈", "∴", "→"):
            tokens = tokens[1:]
        if (reading := _named(tokens, depth) or _bracketed(tokens, depth)) is not None:
            return reading
        if len(tokens[0].text) == 1 and tokens[0].text.isupper() and tokens[1].text == "(":
            point, value = _bracketed(tokens[1:], depth), read_value(tokens)
            if isinstance(point, Several):  # the point P(2, 3), or the count C(5, 2)
                return replace(point, name=tokens[0].text, others=(value,) if isinstance(value, Amount) else ())
    return read_value(tokens)


def _bracketed(tokens: list[Token], depth: int) -> Reading | None:
    pair = (tokens[0].text + tokens[-1].text).replace("⦃", "{").replace("⦄", "}")
    inside = tokens[1:-1]
    if pair not in ("()", "[]", "{}") or not _balanced(inside):
        return None
    if not inside:
        return Words("∅") if pair == "{}" else None
    if depth > MAX_DEPTH:
        raise Unreadable(f"it is nested more than {MAX_DEPTH} deep")
    statement = _try_statement(tokens)
    pieces, _ = _split(inside, (",", ";"))
    pieces = [piece for piece in pieces if piece]
    texts = {token.text for token in inside}
    if statement and pair == "{}" and texts & RELATIONS and any(token.text in ("|", ":") for token in inside[:4]):
        return Statement(statement)
    if len(pieces) > MAX_PARTS:
        raise Unreadable(f"it has more than {MAX_PARTS} parts")
    parts = [_parts(piece, depth + 1) for piece in pieces]
    if len(parts) < 2:
        return parts[0] if parts else None
    shape: Shape = "()" if pair == "()" else "[]" if pair == "[]" else "{}"
    return Several(parts, shape, others=(Statement(statement),) if statement else ())


def _balanced(tokens: list[Token]) -> bool:
    depth = 0
    for token in tokens:
        depth += (token.text in OPENERS) - (token.text in CLOSERS)
        if depth < 0:
            return False
    return depth == 0


def _named(tokens: list[Token], depth: int) -> Reading | None:
    """`x = 5`, `Area: 12`, `3 × 6 = 18`."""
    if depth > MAX_DEPTH:
        raise Unreadable(f"it is nested more than {MAX_DEPTH} deep")
    pieces, signs = _split(tokens, _NAMING)
    if not signs or not all(pieces):
        return None
    if signs[0] == ":" and _is_label(pieces[0]) and (is_prose(pieces[0]) or pieces[1][0].kind != "letters"):
        reading = _part(tokens[len(pieces[0]) + 1 :], depth + 1)
        return _with_name(reading, reading.name or wording(pieces[0]), pieces[0])
    sides, signs = _split(tokens, RELATIONS)
    if not signs or not all(sides) or set(signs) - {"=", "≈"}:
        return None
    # The last side that is exact, unless there is none after the name.
    last = signs.index("≈") if "≈" in signs else len(signs)
    if len(sides) == 2 and sides[1][0].kind == "letters" and _name_of(sides[1]) and not _name_of(sides[0]):
        sides.reverse()
    name = _name_of(sides[0])
    reading = _part(sides[max(last, 1) if name else last], depth + 1)
    if not name:
        first = _part(sides[0], depth + 1)
        if not (isinstance(first, Amount) and isinstance(reading, Amount)) or _has_letters(first, reading):
            return None
        stated_twice = first.places is not None and reading.places is not None and first.unit == reading.unit
        return None if stated_twice and "≈" not in signs else reading
    if isinstance(reading, Formula) and name in variables(reading.tree):
        return None
    names = name[1:-1].split(",")
    if name.startswith("(") and isinstance(reading, Several) and len(names) == len(reading.parts):
        return replace(reading, parts=[replace(part, name=n) for part, n in zip(reading.parts, names, strict=True)])
    if equation := _try_statement([*sides[0], Token("sign", "="), *sides[max(last, 1)]]):
        reading = replace(reading, others=(*reading.others, Statement(equation)))
    return _with_name(reading, name, sides[0])


_NAMING = RELATIONS | {":"}


def _has_letters(*amounts: Amount) -> bool:
    """`3m = 6` is an equation; `3 m = 300 cm` is not."""
    return any(amount.others for amount in amounts) and not all(amount.unit.measures for amount in amounts)


def _with_name(reading: Reading, name: str, label: list[Token]) -> Reading:
    words = " ".join(token.text for token in label)
    if is_prose(label) and DOUBTS.search(words):
        return Words(words, "it is hedged or negated")
    return replace(reading, name=name, others=tuple(replace(other, name=name) for other in reading.others))


def _is_label(tokens: list[Token]) -> bool:
    return tokens[0].kind in ("word", "letters") and all(t.kind != "sign" or t.text in "_{}()." for t in tokens)


def _name_of(tokens: list[Token]) -> str:
    """The name, where the tokens are one: `x`, `a_n`, `f(x)`, `AB`, `∠ABC`, `(x, y)`, `total cost`."""
    if is_prose(tokens):
        if not _is_label(tokens) or any(token.kind == "number" for token in tokens[:-1]):
            return ""
        return tokens[-1].text if tokens[-1].kind == "letters" else wording(tokens) or "answer"
    text = "".join(token.text for token in tokens)
    if not _NAME.fullmatch(text):
        return ""
    return re.sub(r"^([a-zA-Z])(\d)$", r"\1_\2", re.sub("[{}]", "", text))


_NAME = re.compile(
    r"(?:[∠△]?[A-Z]{1,4}|∠\d|[a-zα-ω]|theta|alpha|beta)(?:\d|_\w+|_\{[^{}]+\})?'*(?:\([\w,]+\))?"
    r"|\((?:[^\W\d](?:_\w|\(\w\))?,)+[^\W\d](?:_\w|\(\w\))?\)|[a-zA-Z](?::[a-zA-Z])+|dy/dx"
)
