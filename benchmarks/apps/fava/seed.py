"""Prints a small invented household ledger."""

BANK, CARD, CASH = "Assets:Checking", "Liabilities:Card", "Assets:Wallet"
FOOD, CAFE = "Expenses:Food:Groceries", "Expenses:Food:Dining"
RENT, POWER = "Expenses:Home:Rent", "Expenses:Home:Power"
TRIP, BOOKS, PAY = "Expenses:Travel", "Expenses:Books", "Income:Salary"
ROWS = [
    ("01-01", "", "Opening balance", BANK, "Equity:Opening", 4200, ""),
    ("01-03", "Quay Lettings", "January rent", RENT, BANK, 950, ""),
    ("01-06", "Green Barrow", "Winter vegetables", FOOD, CARD, 48.20, ""),
    ("01-11", "", "Cash withdrawal", CASH, BANK, 200, ""),
    ("01-14", "Cafe Lantern", "Birthday brunch", CAFE, CASH, 36.50, ""),
    ("01-19", "Tidal Energy", "Meter reading", POWER, BANK, 88.75, ""),
    ("01-28", "Northwind Yard", "January salary", BANK, PAY, 2800, ""),
    ("02-03", "Quay Lettings", "February rent", RENT, BANK, 950, ""),
    ("02-07", "Inkwell Books", "Atlas of islands", BOOKS, CARD, 42, ""),
    ("02-12", "Green Barrow", "Flour and olive oil", FOOD, CARD, 31.90, ""),
    ("02-16", "Gull Ferries", "Return crossing", TRIP, CARD, 124, "#skerry"),
    ("02-17", "Puffin Inn", "Two nights by the pier", TRIP, CARD, 210, "#skerry"),
    ("02-18", "Net Loft", "Chowder supper", CAFE, CASH, 27.40, "#skerry"),
    ("02-27", "Northwind Yard", "February salary", BANK, PAY, 2800, ""),
    ("03-03", "Quay Lettings", "March rent", RENT, BANK, 975, ""),
    ("03-05", "", "Card repayment", CARD, BANK, 400, ""),
    ("03-09", "Green Barrow", "Rhubarb and cream", FOOD, CARD, 17.65, ""),
    ("03-15", "Inkwell Books", "Knot handbook", BOOKS, CASH, 19.99, ""),
    ("03-21", "Tidal Energy", "Spring top-up", POWER, BANK, 64.30, ""),
    ("03-28", "Northwind Yard", "March salary", BANK, PAY, 2900, ""),
]

print('option "title" "Harbor Household"\noption "operating_currency" "USD"\n')
for account in sorted({name for row in ROWS for name in row[3:5]}):
    print(f"2024-01-01 open {account} USD")
for day, payee, narration, debit, credit, amount, tag in ROWS:
    print(f'\n2024-{day} * "{payee}" "{narration}" {tag}'.rstrip())
    print(f"  {debit}  {amount:.2f} USD\n  {credit}")
print(f"""
2024-01-20 note {BANK} "Asked about overdraft terms"
2024-02-16 event "location" "Skerry Island"
2024-02-19 event "location" "Port Ansel"
2024-01-02 event "employer" "Northwind Yard"
2024-03-31 query "by-payee" "SELECT payee, sum(position) WHERE account ~ 'Expenses' GROUP BY payee"
""")
