INSERT INTO office (id, version, phone, desk_count) VALUES
  (1, 1, '555-0100', 4);

INSERT INTO person (id, version, name, department, on_call) VALUES
  (1, 1, 'Ada Lovelace', 'Research', TRUE),
  (2, 1, 'Grace Hopper', 'Research', FALSE),
  (3, 1, 'Alan Turing', 'Library', FALSE),
  (4, 1, 'Edna O''Brien', 'Library', FALSE);

INSERT INTO address (id, version, person_id, label, street) VALUES
  (1, 1, 1, 'Home', '12 Engine Row'),
  (2, 1, 1, 'Work', '1 Loom Yard'),
  (3, 1, 2, 'Home', '9 Moth Lane');

INSERT INTO budget (id, purpose, balance) VALUES
  (1, 'Books', 500),
  (2, 'Travel', 300);
