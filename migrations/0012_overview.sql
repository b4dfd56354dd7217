-- The overview's figures and the accountant's file. All of it follows from orders and claims, and the sweep fills it
-- from those that are here already. Nothing reads `daily_totals` now: it stays so that the release before this one can
-- still pay a refund while this one is being deployed.

-- Counters by name: a `day` in one currency, a `month` of orders, or one `product` over the three months to `period`.
CREATE TABLE tallies (
  kind TEXT NOT NULL,
  period TEXT NOT NULL,
  subject TEXT NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (kind, period, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX most_returned ON tallies (period, doc ->> 'returned', subject) WHERE kind = 'product';

-- What each claim has added to them, so that exactly that can be taken off again.
CREATE TABLE claim_tallies (
  claim_id TEXT NOT NULL,
  kind TEXT NOT NULL,
  period TEXT NOT NULL,
  subject TEXT NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (claim_id, kind, period, subject)
) STRICT, WITHOUT ROWID;

-- Each sum that has gone back to a shopper.
CREATE TABLE refund_rows (
  claim_id TEXT NOT NULL,
  id TEXT NOT NULL,
  paid_at INTEGER NOT NULL,
  doc TEXT NOT NULL,
  PRIMARY KEY (claim_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX refund_rows_by_time ON refund_rows (paid_at, id);

-- Units sold, by the month of their order. The product '' is all of them.
CREATE TABLE sales (
  product TEXT NOT NULL,
  month TEXT NOT NULL,
  name TEXT,
  units INTEGER NOT NULL,
  PRIMARY KEY (product, month)
) STRICT, WITHOUT ROWID;

-- One row: the time zone of those days and months, or '' if all must be counted again, and the last order that `sales`
-- has, or NULL if it has them all.
CREATE TABLE counting (
  zone TEXT NOT NULL,
  sales_until TEXT,
  is_current INTEGER NOT NULL CONSTRAINT counted_what_is_there CHECK (is_current)
) STRICT;
INSERT INTO counting (zone, is_current) VALUES ('', 1);

-- Orders whose claims are still to be counted.
CREATE TABLE uncounted_orders (order_id TEXT PRIMARY KEY, is_unreadable INTEGER NOT NULL) STRICT, WITHOUT ROWID;
