package course.pessimistic.web;

import static course.pessimistic.locks.Mode.SHARED;

import course.pessimistic.locks.BusinessTransactions;
import course.pessimistic.locks.Lock;
import course.pessimistic.locks.LockKind;
import course.pessimistic.locks.Locks;
import course.pessimistic.locks.Processes;
import course.pessimistic.sql.Cleanup;
import course.pessimistic.versions.Compress;
import course.pessimistic.versions.State;
import course.pessimistic.versions.StateReader;
import course.pessimistic.versions.StateTree;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Table;

/** The pages for reading old states and compressing the tree. */
public final class StatePages {
  private final MapRouter router;
  private final DataSource database;
  private final Locks locks;
  private final StateTree tree;
  private final StateReader reader;

  public StatePages(MapRouter router, DataSource database, Locks locks) {
    this.router = router;
    this.database = database;
    this.locks = locks;
    this.tree = new StateTree(database);
    this.reader = new StateReader(locks, tree);
  }

  public void install() {
    router.addView("/states", "States", (page, processId, query) -> renderStates(page, processId));
    router.addAction(
        "/states/read",
        "/states",
        (processId, user, form) -> createOwnersNotice(reader.read(processId, form.number("id"))));
    router.addAction(
        "/states/lock",
        "/states",
        (processId, user, form) ->
            createOwnersNotice(reader.lockAndRead(processId, form.number("id"))));
    router.addAction(
        "/states/unlock",
        "/states",
        (processId, user, form) -> {
          reader.unlock(processId, form.number("id"));
          return Notice.info("You have stopped reading that state.");
        });
    router.addAction(
        "/states/auto",
        "/states",
        (processId, user, form) -> {
          tree.setAutoLocking(form.number("on", 0, 1) == 1);
          return Notice.saved("The setting applies to all users.");
        });
    router.addAction("/states/compress", "/states", (processId, user, form) -> compressTree(user));
  }

  private void renderStates(Page page, long processId) throws SQLException {
    List<Lock> held = locks.heldBy(processId, LockKind.STATE);
    Table table = new Table("State", "Parent", "Changes");
    for (State state : tree.all()) {
      boolean hasSharedLock =
          held.contains(new Lock(processId, LockKind.STATE, state.id(), SHARED));
      table.row(
          state.id(),
          state.parentId().orElse(null),
          VersionPages.formatOwners(state.changes()),
          new PostForm("/states/read")
              .hidden("id", state.id())
              .button("Read")
              .button(
                  hasSharedLock ? "Unlock" : "Lock",
                  hasSharedLock ? "/states/unlock" : "/states/lock"));
    }
    boolean autoLocking = tree.autoLocking();
    page.add(table)
        .add(
            new PostForm("/states/compress")
                .hidden("on", autoLocking ? 0 : 1)
                .button("Compress")
                .button("Turn automatic locking " + (autoLocking ? "off" : "on"), "/states/auto"));
  }

  // A process never conflicts with its own locks, so compress must not run as the user's process.
  private Notice compressTree(String user) throws SQLException {
    long processId = new Processes(database).start(user, Processes.Program.COMPRESS);
    Cleanup end = () -> new BusinessTransactions(database).end(processId);
    try (end) {
      return Notice.saved("States removed: " + new Compress(locks, tree).run(processId) + ".");
    }
  }

  private static Notice createOwnersNotice(Map<Long, String> owners) {
    return Notice.info(VersionPages.formatOwners(owners));
  }
}
