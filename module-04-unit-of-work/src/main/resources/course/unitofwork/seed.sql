INSERT INTO person (id, version, name, on_call) VALUES
  (1, 1, 'Ada Lovelace', TRUE),
  (2, 1, 'Grace Hopper', TRUE),
  (3, 1, 'Alan Turing', FALSE),
  (4, 1, 'Edna O''Brien', FALSE);

INSERT INTO address (id, version, person_id, label, street) VALUES
  (1, 1, 1, 'Home', '12 Engine Row'),
  (2, 1, 2, 'Home', '9 Moth Lane'),
  (3, 1, 3, 'Home', '36 Tape Street'),
  (4, 1, 3, 'Work', 'Hut 8');
