package course.unitofwork;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Builds {@link Changes} without a unit of work, and passes them to a {@link DatabaseWriter}. */
final class ChangesBuilder {
  private final List<DomainObject> inserts = new ArrayList<>();
  private final List<DomainObject> updates = new ArrayList<>();
  private final List<DomainObject> deletes = new ArrayList<>();
  private final List<DomainObject> reads = new ArrayList<>();

  ChangesBuilder insert(DomainObject... objects) {
    inserts.addAll(List.of(objects));
    return this;
  }

  ChangesBuilder update(DomainObject... objects) {
    updates.addAll(List.of(objects));
    return this;
  }

  ChangesBuilder delete(DomainObject... objects) {
    deletes.addAll(List.of(objects));
    return this;
  }

  ChangesBuilder read(DomainObject... objects) {
    reads.addAll(List.of(objects));
    return this;
  }

  void writeTo(DataSource dataSource) throws SQLException, LostUpdateException {
    new DatabaseWriter(new Transactions(dataSource))
        .write(new Changes(inserts, updates, deletes, reads));
  }

  /** Returns the objects that have a row after the commit. */
  List<DomainObject> getRemainingObjects() {
    return Stream.of(inserts, updates, reads).flatMap(List::stream).toList();
  }

  /** Returns the lines of {@link DatabaseSnapshot#getChanges} after a successful commit. */
  String[] getExpectedChanges() {
    return Stream.concat(
            Stream.concat(inserts.stream(), updates.stream()).map(DatabaseSnapshot::describeWrite),
            deletes.stream().map(DatabaseSnapshot::describeDeletion))
        .toArray(String[]::new);
  }
}
