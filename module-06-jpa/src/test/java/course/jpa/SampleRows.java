package course.jpa;

import java.sql.SQLException;
import lockstep.race.db.Database;

/** The initial rows of every check. */
final class SampleRows {
  static final long OFFICE = 410;
  static final long ADA = 131;
  static final long GRACE = 142;
  static final long ALAN = 153;
  static final long EDNA = 164;
  static final long ADAS_HOME = 171;
  static final long ADAS_WORK = 172;
  static final long GRACES_HOME = 183;
  static final long BOOKS = 510;
  static final long TRAVEL = 520;
  static final long EVENTS = 530;
  static final long UNKNOWN_ID = 999;

  private SampleRows() {}

  static void insertRows(Database db) throws SQLException {
    db.execute(
        """
        INSERT INTO office (id, version, phone, desk_count) VALUES
          (410, 340, '555-0100', 4),
          (420, 352, '555-0200', 9)
        """);
    db.execute(
        """
        INSERT INTO person (id, version, name, department, on_call) VALUES
          (131, 205, 'Ada Lovelace', 'Research', TRUE),
          (142, 217, 'Grace Hopper', 'Research', FALSE),
          (153, 229, 'Alan Turing', 'Library', FALSE),
          (164, 241, 'Edna O''Brien', 'Dean''s Office', FALSE)
        """);
    db.execute(
        """
        INSERT INTO address (id, version, person_id, label, street) VALUES
          (171, 305, 131, 'Home', '12 Engine Row'),
          (172, 317, 131, 'Work', '1 Loom Yard'),
          (183, 329, 142, 'Home', '9 Moth Lane')
        """);
    db.execute(
        """
        INSERT INTO budget (id, purpose, balance) VALUES
          (510, 'Books', 500),
          (520, 'Travel', 300),
          (530, 'Events', 200)
        """);
  }
}
