INSERT INTO person (first_name, last_name, phone, birth_year) VALUES
  ('Ada', 'Lovelace', '555-0101', 1815),
  ('Edna', 'O''Brien', '555-0102', NULL),
  ('Ada', 'Yonath', NULL, 1939),
  ('Grace', 'Hopper', '555-0104', 1906);
