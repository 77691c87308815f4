"""A check such as `total = 2 * pairs + "odd ones"`: parsed by recursive descent, and worked out in decimals.

check   = sum ("=" | "<=" | ">=") sum
sum     = product {("+" | "-") product}
product = factor {"*" factor}
factor  = number | name | "-" factor | "(" sum ")"
"""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import reduce
from operator import mul
from typing import NoReturn

from inkdigit.common.errors import InputError

MAX_DEPTH = 20  # brackets within brackets
NUMBER = re.compile(r"[0-9]{1,20}(?:\.[0-9]{1,20})?")
# A bare name is whatever lies between the signs: the vowel marks of Thai or Hindi are not in \w.
TOKEN = re.compile(r'"(?:[^"]|"")*"|[<>=]=?|[^\s"<>=+*/()-]+|\S')
MINUS_ONE = Decimal(-1)

type Values = Mapping[str, Decimal | None]  # None for an empty field
type Factor = Decimal | str | Sum  # a number, a field's name, or brackets


@dataclass(frozen=True)
class Sum:
    products: list[list[Factor]]

    def value(self, values: Values) -> Decimal:
        def of(factor: Factor) -> Decimal:
            if isinstance(factor, str):
                return values[factor] or Decimal(0)
            return factor.value(values) if isinstance(factor, Sum) else factor

        return sum((reduce(mul, map(of, product)) for product in self.products), Decimal(0))

    def names(self) -> Iterator[str]:
        for factor in (factor for product in self.products for factor in product):
            if not isinstance(factor, Decimal):
                yield from factor.names() if isinstance(factor, Sum) else [factor]


class Check:
    def __init__(self, text: str) -> None:
        parser = Parser(text)
        self.text, self.term_count = text, len(parser.tokens) // 2 + 1
        self.multiplies = "*" in parser.tokens
        self.left = parser.sum()
        self.relation = parser.expect("=", "<=", ">=")
        self.right = parser.sum()
        parser.expect("")
        self.names_by_side = list(self.left.names()), list(self.right.names())
        self.names = list(dict.fromkeys(name for side in self.names_by_side for name in side))

    def miss(self, values: Values) -> Decimal | None:
        """By how many units of the last written place it fails: 0 if it holds, and None if it is skipped."""
        if any(side and all(values[name] is None for name in side) for side in self.names_by_side):
            return None
        places = max(places_of(values[name]) for name in self.names)
        left, right = (side.value(values).scaleb(places) for side in (self.left, self.right))
        if self.multiplies:  # a product has more places than its writer kept
            left, right = (side.to_integral_value(ROUND_HALF_UP) for side in (left, right))
        misses = {"=": abs(left - right), "<=": left - right, ">=": right - left}
        return max(misses[self.relation], Decimal(0))


def places_of(value: Decimal | None) -> int:
    return 0 if value is None else -int(value.as_tuple().exponent)


class Parser:
    def __init__(self, text: str) -> None:
        self.tokens = deque([*TOKEN.findall(text), ""])  # "" is the end

    def take(self, *wanted: str) -> str | None:
        return self.tokens.popleft() if self.tokens[0] in wanted else None

    def expect(self, *wanted: str) -> str:
        if (token := self.take(*wanted)) is None:
            self.refuse(" or ".join(each or "its end" for each in wanted))
        return token

    def refuse(self, wanted: str) -> NoReturn:
        found = f"has {self.tokens[0]}" if self.tokens[0] else "ends"
        raise InputError(f"it {found} where {wanted} should come")

    def sum(self, depth: int = 0) -> Sum:
        products = [self.product(depth)]
        while sign := self.take("+", "-"):
            products.append(self.product(depth) + ([MINUS_ONE] if sign == "-" else []))
        return Sum(products)

    def product(self, depth: int) -> list[Factor]:
        factors = [self.factor(depth)]
        while self.take("*"):
            factors.append(self.factor(depth))
        return factors

    def factor(self, depth: int) -> Factor:
        if depth > MAX_DEPTH:
            raise InputError(f"it has more than {MAX_DEPTH} brackets within each other")
        if self.take("-"):
            return Sum([[MINUS_ONE, self.factor(depth + 1)]])
        if self.take("("):
            inner = self.sum(depth + 1)
            self.expect(")")
            return inner
        token = self.tokens[0]
        if NUMBER.fullmatch(token):
            return Decimal(self.tokens.popleft())
        if len(token) > 1 and token.startswith('"'):
            return self.tokens.popleft()[1:-1].replace('""', '"')
        if not token.isidentifier():
            self.refuse("a number or a name (in double quotes, unless it is one plain word)")
        return self.tokens.popleft()
