# Simulated trades and prices: no real person or company is in them. Three of the 60 executives
# were given foresight. benchmarks/simulated_records.py makes both files.
title: Executives' good luck (simulated data)
claim:
  text: Three executives used inside information to time trades in their own companies' stock.
  asserts: wrongdoing
data:
  - {file: trades.csv, source: Simulated trades}
  - {file: prices.csv, source: Simulated daily closing prices}
checks:
  - kind: timing
    data: trades
    who: executive
    date: date
    side: side
    quantity: shares
    ticker: ticker
    prices: {data: prices, date: date, price: close, ticker: ticker, market: market}
    claimed: {flagged: 3}
