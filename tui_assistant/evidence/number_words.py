"""How English, Norwegian, Swedish and Vietnamese spell numbers, scales, currencies and units."""

import re
from collections.abc import Iterable
from itertools import groupby


def by_spelling(table: str) -> dict[str, str]:
    """From lines of `meaning: spelling, spelling`."""
    lines = (line.strip().split(": ") for line in table.strip().splitlines())
    return {word: meaning for meaning, listed in lines for word in listed.split(", ")}


def any_of(spellings: Iterable[str]) -> str:
    """A pattern for the longest of them. Common beginnings are shared, which is much faster."""
    branches = []
    for first, group in groupby(sorted(set(spellings), reverse=True), lambda word: word[:1]):
        rest = any_of([word[1:] for word in group]) if first else ""
        letter = r"\s+" if first == " " else re.escape(first)
        branches.append(f"{letter}(?:{rest})" if "|" in rest else letter + rest)
    return "|".join(branches)


def _counting(to_nineteen: str, tens: str, **others: int) -> dict[str, int]:
    values = {word: n for n, word in enumerate(to_nineteen.split())}
    ones = list(values.items())[1:10]
    for n, ten in enumerate(tens.split(), 2):
        values |= {ten: n * 10} | {ten + one: n * 10 + value for one, value in ones}
    return values | others


CARDINALS = {
    "en": _counting(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen",
        "twenty thirty forty fifty sixty seventy eighty ninety",
        hundred=100,
    ),
    "no": _counting(
        "null en to tre fire fem seks sju åtte ni ti elleve tolv tretten fjorten femten seksten "
        "sytten atten nitten",
        "tjue tretti førti femti seksti sytti åtti nitti",
        ett=1,
        én=1,
        syv=7,
        tyve=20,
        tredve=30,
        hundre=100,
    ),
    "sv": _counting(
        "noll ett två tre fyra fem sex sju åtta nio tio elva tolv tretton fjorton femton sexton "
        "sjutton arton nitton",
        "tjugo trettio fyrtio femtio sextio sjuttio åttio nittio",
        en=1,
        hundra=100,
    ),
    "vi": _counting("linh một hai ba bốn năm sáu bảy tám chín mười", "", mốt=1, lăm=5, mươi=10)
    | {"trăm": 100},
}
# These are also an article, "year" or a name, so they count only before a unit or scale.
NEEDS_UNIT = frozenset(("en", "ett", "một", "năm", "linh"))

SCALES = by_spelling("""
    3: thousand, thousands, tusen, tusental, nghìn, ngàn
    6: million, millions, millioner, miljon, miljoner, mill, mill., mn, mln, triệu
    9: billion, billions, bn, milliard, milliarder, miljard, miljarder, mrd, mrd., md, tỷ, tỉ
    12: trillion, trillions, billioner, biljon, biljoner, nghìn tỷ, ngàn tỷ
""")
SCALE_LETTERS = {"k": 3, "t": 3, "m": 6, "mm": 6, "b": 9, "md": 9}

CURRENCIES = by_spelling("""
    USD: usd, us$, us dollars, u.s. dollars, đô la mỹ
    $: $, dollar, dollars, đô la
    EUR: eur, €, euro, euros
    GBP: gbp, £, pounds sterling, pund
    NOK: nok, norske kroner, norwegian kroner, norska kronor
    SEK: sek, svenska kronor, swedish kronor, svenske kroner, kronor
    DKK: dkk, danske kroner, danish kroner
    kr: kr, kr., kroner
    VND: vnd, vnđ, ₫, đồng, dong
    JPY: jpy, ¥, yen
    CHF: chf, francs
    CAD: cad, c$
    AUD: aud, a$
    CNY: cny, rmb, yuan
    INR: inr, ₹, rupees
""")
CURRENCY_FAMILIES = {"$": ("USD", "CAD", "AUD"), "kr": ("NOK", "SEK", "DKK")}

UNITS = by_spelling("""
    %: %, percent, per cent, pct, prosent, procent, phần trăm
    points: percentage point, percentage points, pp, prosentpoeng, procentenheter, điểm phần trăm
    basis points: basis point, basis points, bps, bp, basispunkter
    cent: cent, cents, øre, öre
    second: seconds, sekunder, giây
    minute: minute, minutes, min, mins, minutt, minutter, minut, minuter, phút
    hour: hour, hours, hrs, timer, timers, timme, timmar, giờ
    day: day, days, calendar day, calendar days, dag, dager, dagers, dagar, dagars, døgn, ngày
    working day: business day, business days, working day, working days, ngày làm việc
    working day: virkedager, arbeidsdager, arbetsdagar, bankdagar
    week: week, weeks, uke, uker, ukers, vecka, veckor, veckors, tuần
    month: month, months, måned, måneds, måneder, måneders, månad, månads, månader, månaders, tháng
    year: year, years, år, års, năm, tuổi
    mm: mm, millimetres, millimeters, millimeter
    cm: cm, centimetres, centimeters, centimeter
    m: m, metre, metres, meter, meters, mét
    km: km, kilometre, kilometres, kilometer, kilometers
    m2: m2, m², square metres, square meters, kvadratmeter, kvm, mét vuông
    km2: km2, km², square kilometres, square kilometers, kvadratkilometer
    inch: inch, inches
    foot: foot, feet, ft
    mile: mile, miles
    mg: mg, milligrams
    g: g, gram, grams
    kg: kg, kilo, kilos, kilogram, kilograms
    pound: lb, lbs
    ounce: oz, ounce, ounces
    tonne: ton, tons, tonne, tonnes, tonn, tấn
    ml: ml, milliliter, millilitres, milliliters
    litre: litre, litres, liter, liters, lít
    kW: kw, kilowatts
    MW: mw, megawatt, megawatts
    GW: gw, gigawatts
    kWh: kwh
    MWh: mwh
    GWh: gwh
    TWh: twh
    MB: mb, megabytes
    GB: gb, gigabytes
    TB: tb, terabytes
    °C: °c, ° c, degrees celsius, degrees c, celsius
    °F: °f, f, f degrees, ° f, degrees fahrenheit, degrees f, fahrenheit
""")

# These leave the figure itself out; "at most" and "within" make it the agreed limit.
OPEN_BOUNDS = by_spelling("""
    above: more than, over, above, exceeding, in excess of, greater than, >
    above: mer enn, mer än, över, drygt, hơn, trên
    below: less than, fewer than, under, below, <, mindre enn, mindre än, dưới
""")

QUALIFIERS = OPEN_BOUNDS | by_spelling("""
    about: about, around, approximately, approx., roughly, nearly, almost, some, close to, circa, ~
    about: ca, ca., cirka, omtrent, rundt, om lag, nesten, omkring, ungefär, runt, nästan
    about: khoảng, gần
    above: at least, minimum of, no less than, not less than, no fewer than, minst
    above: ít nhất, tối thiểu
    below: at most, up to, maximum of, within, no more than, not more than, no later than
    below: not later than, inntil, opptil, maksimalt, innen, senest, högst, upp till, inom, senast
    below: tối đa, không quá, trong vòng
""")

MONTHS = by_spelling("""
    1: january, jan, januar, januari
    2: february, feb, februar, februari
    3: march, mar, mars
    4: april, apr
    5: may, mai, maj
    6: june, jun, juni
    7: july, jul, juli
    8: august, aug, augusti
    9: september, sep, sept
    10: october, oct, oktober, okt
    11: november, nov
    12: december, dec, desember, des
""")
