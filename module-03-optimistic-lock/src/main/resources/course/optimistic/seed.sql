INSERT INTO person (version, first_name, last_name, phone, changed_by, changed_at) VALUES
  (1, 'Ada', 'Lovelace', '555-0101', 'carol', '2026-03-01 16:30:00'),
  (4, 'Grace', 'Hopper', '555 0102', 'carol', '2026-03-01 16:30:00'),
  (9, 'Edna', 'O''Brien', '555-0103', 'carol', '2026-03-01 16:30:00');

-- These tokens are the epoch second at which the lecture server's clock starts.
INSERT INTO address (token, street, city) VALUES
  (1772442000, '12 St James''s Square', 'London'),
  (1772442000, '33 Oxford Street', 'Cambridge');
