"""Writes the simulated samples beside this script. The seeds make them the same every time."""

import csv
import datetime
import math
import random
from pathlib import Path

Row = list[object]
PAYMENT_COLUMNS = ["amount", "times_usual_amount", "km_from_home", "hour", "payments_today",
                   "declines_today", "account_months", "channel", "new_merchant"]


def write(name: str, header: list[str], rows: list[Row]) -> None:
    with open(Path(__file__).with_name(name), "w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def two_columns() -> None:
    """A wide arc of honest rows, a small hook of fraud under it, and a few wrong labels."""
    draw = random.Random(11)

    def honest() -> tuple[float, float]:
        angle = math.pi * draw.betavariate(1.25, 1.25)
        return (2.5 * math.cos(angle) + draw.gauss(0, 0.38),
                1.7 * math.sin(angle) - 0.4 + draw.gauss(0, 0.42))

    def fraud() -> tuple[float, float]:
        angle = math.pi * draw.random()
        return (1.25 + 1.3 * math.cos(angle) + draw.gauss(0, 0.22),
                0.05 - 1.2 * math.sin(angle) + draw.gauss(0, 0.24))

    rows: list[Row] = []
    for shape, label, count in ((honest, "ok", 1514), (fraud, "ok", 6),
                                (fraud, "fraud", 77), (honest, "fraud", 3)):
        for _ in range(count):
            x, y = shape()
            rows.append([f"{250 + 60 * x:.2f}", f"{40 + 14 * y:.2f}", label])
    draw.shuffle(rows)
    write("two-columns.csv", ["amount", "distance", "outcome"], rows)


def payment(draw: random.Random, kind: str) -> Row:
    """A stolen card is used far from home, a stolen number online, and some fraud looks normal."""
    stolen, online = kind == "stolen card", kind == "stolen number"
    odd = stolen or online
    usual = draw.lognormvariate(3.6, 0.6)
    ratio = draw.lognormvariate(1.0 if odd else 0.4 * (kind == "quiet"), 0.65)
    channel = draw.choices(["shop", "online", "cash machine"],
                           [1, 30, 1] if online else [5, 0, 5] if stolen else [60, 31, 9])[0]
    night = draw.random() < (0.4 if odd else 0.05)
    return [
        f"{usual * ratio:.2f}",
        f"{ratio:.2f}",
        f"{draw.lognormvariate(3.6 if stolen else 2.1, 0.95):.1f}",
        int(draw.gauss(2.5, 1.8) if night else draw.gauss(14.5, 3.8)) % 24,
        sum(draw.random() < (0.23 if odd else 0.11) for _ in range(18)),
        sum(draw.random() < (0.25 if online else 0.1 if stolen else 0.025) for _ in range(4)),
        1 + int(draw.gammavariate(1.4 if online else 2.4, 18)),
        channel,
        "yes" if draw.random() < (0.18 if kind == "honest" else 0.78) else "no",
        "ok" if kind == "honest" else "fraud",
    ]


def card_fraud() -> None:
    draw = random.Random(5)
    kinds = ["honest"] * 19900 + ["stolen card"] * 38 + ["stolen number"] * 54 + ["quiet"] * 8
    draw.shuffle(kinds)
    write("card-fraud.csv", [*PAYMENT_COLUMNS, "outcome"], [payment(draw, kind) for kind in kinds])


def fraud_desk() -> None:
    """Today's rule alerts on any payment of several times the card's usual amount."""
    draw = random.Random(17)
    rows: list[Row] = []
    for day in range(90):
        date = datetime.date(2025, 1, 1) + datetime.timedelta(days=day)
        for _ in range(round(draw.gauss(170, 15))):
            kind = draw.choices(["honest", "stolen card", "stolen number", "quiet"],
                                [975, 7, 10, 8])[0]
            amount, ratio, *rest, outcome = payment(draw, kind)
            alert = "yes" if float(str(ratio)) >= 2.8 else "no"
            size = float(str(amount)) * draw.lognormvariate(0.4, 0.7)
            rows.append([f"P{100001 + len(rows)}", date, f"{size:.2f}", ratio, *rest, alert,
                         outcome])
    write("fraud-desk.csv", ["payment_id", "date", *PAYMENT_COLUMNS, "rule_alert", "outcome"], rows)


if __name__ == "__main__":
    two_columns()
    card_fraud()
    fraud_desk()
