package lockstep.race.internal.db.h2;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.api.DatabaseEventListener;
import org.h2.engine.Database;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.WriteBuffer;
import org.h2.mvstore.db.MVPrimaryIndex;
import org.h2.mvstore.type.BasicDataType;
import org.h2.mvstore.type.LongDataType;
import org.h2.table.Table;
import org.h2.table.TableType;

/**
 * Connects the threads of one H2 database to their {@link H2StatementGate}.
 *
 * <p>H2 does not wait for an uncommitted duplicate of a unique key: it restarts the statement in a
 * busy loop, which the event listener sees. H2 has no callback for a statement that wakes from a
 * row lock. Such a statement first looks the row up again, so the key type of each table is
 * replaced by one that calls the gate.
 */
final class H2GateRegistry implements DatabaseEventListener {
  private final Database database;
  private final Map<Thread, H2StatementGate> gates = new ConcurrentHashMap<>();
  private boolean interceptsRowLookups;

  H2GateRegistry(Database database) {
    this.database = database;
  }

  /** Creates the gate for the next statement of the current thread. */
  H2StatementGate createGate() {
    H2StatementGate gate = new H2StatementGate();
    gates.put(Thread.currentThread(), gate);
    return gate;
  }

  void interceptRowLookups() {
    if (interceptsRowLookups) {
      return;
    }
    interceptsRowLookups = true;
    try {
      Field keyType = MVMap.class.getDeclaredField("keyType");
      keyType.setAccessible(true);
      for (Table table : database.getAllTablesAndViews()) {
        if (table.getTableType() == TableType.TABLE
            && table.getScanIndex(database.getSystemSession()) instanceof MVPrimaryIndex index) {
          keyType.set(index.getMVMap(), new GatedKeyType(index.getMVMap()));
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The race explorer requires H2 2.4.240 on the class path.", e);
    }
  }

  @Override
  public void setProgress(int state, String name, long done, long total) {
    H2StatementGate gate = gates.get(Thread.currentThread());
    if (gate != null && state == STATE_STATEMENT_START) {
      gate.onAttemptStart();
    } else if (gate != null && state == STATE_STATEMENT_END) {
      gate.onStatementEnd();
    }
  }

  @Override
  public void exceptionThrown(SQLException e, String sql) {
    setProgress(STATE_STATEMENT_END, sql, 0, 0);
  }

  private final class GatedKeyType extends BasicDataType<Long> {
    private final MVMap<?, ?> map;

    GatedKeyType(MVMap<?, ?> map) {
      this.map = map;
    }

    @Override
    public int binarySearch(Long key, Object storage, int size, int initialGuess) {
      H2StatementGate gate = gates.get(Thread.currentThread());
      // A thread that has locked the whole map would block every other statement.
      if (gate != null && !map.getRoot().isLockedByCurrentThread()) {
        gate.onRowLookup();
      }
      return LongDataType.INSTANCE.binarySearch(key, storage, size, initialGuess);
    }

    @Override
    public int compare(Long first, Long second) {
      return LongDataType.INSTANCE.compare(first, second);
    }

    @Override
    public int getMemory(Long key) {
      return LongDataType.INSTANCE.getMemory(key);
    }

    @Override
    public void write(WriteBuffer buffer, Long key) {
      LongDataType.INSTANCE.write(buffer, key);
    }

    @Override
    public Long read(ByteBuffer buffer) {
      return LongDataType.INSTANCE.read(buffer);
    }

    @Override
    public Long[] createStorage(int size) {
      return LongDataType.INSTANCE.createStorage(size);
    }
  }
}
