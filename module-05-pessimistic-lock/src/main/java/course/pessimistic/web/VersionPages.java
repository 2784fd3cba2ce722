package course.pessimistic.web;

import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Locks;
import course.pessimistic.versions.EditConflict;
import course.pessimistic.versions.EditConflictException;
import course.pessimistic.versions.EditSession;
import course.pessimistic.versions.EditSessionException;
import course.pessimistic.versions.Editor;
import course.pessimistic.versions.MissingStateException;
import course.pessimistic.versions.StateTree;
import course.pessimistic.versions.Version;
import course.pessimistic.versions.Versions;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Table;

/** The pages for editing, reconciling and posting the versions of the parcel register. */
public final class VersionPages {
  /** An operation that merges the session's edits into a version. */
  @FunctionalInterface
  private interface MergeOperation {
    void run(long processId) throws SQLException, LockedException;
  }

  private final MapRouter router;
  private final Versions versions;
  private final StateTree tree;
  private final Locks locks;
  private final Editor editor;

  public VersionPages(MapRouter router, DataSource database, Locks locks) {
    this.router = router;
    this.locks = locks;
    this.versions = new Versions(database);
    this.tree = new StateTree(database);
    this.editor = new Editor(locks, versions);
  }

  public void install() {
    router.addView(
        "/versions", "Versions", (page, processId, query) -> renderVersions(page, processId));
    router.addAction(
        "/versions/start", "/versions", (processId, user, form) -> handleStart(processId, form));
    addSessionAction("/versions/edit", (processId, user, form) -> handleEdit(processId, form));
    addMergeAction(
        "/versions/reconcile", this::reconcile, "Reconciled. Review the result, then post.");
    addMergeAction("/versions/post", editor::post, "Posted.");
    addMergeAction("/versions/stop", editor::stopEditing, "Your edits are in the version.");
  }

  /** Returns a description such as "Lot 1: Lovelace, Lot 2: Hopper". */
  static String formatOwners(Map<Long, String> owners) {
    return owners.entrySet().stream()
        .map(owner -> "Lot " + owner.getKey() + ": " + owner.getValue())
        .collect(Collectors.joining(", "));
  }

  private void renderVersions(Page page, long processId) throws SQLException {
    Optional<EditSession> session = versions.findSession(processId);
    if (session.isPresent()) {
      renderSession(page, session.get());
      return;
    }
    Table table = new Table("Version", "Owners");
    for (Version version : versions.all()) {
      table.row(
          version.name(),
          formatOwners(tree.owners(version.stateId())),
          new PostForm("/versions/start").hidden("id", version.id()).button("Start editing"));
    }
    page.add(table);
  }

  private void renderSession(Page page, EditSession session) throws SQLException {
    try {
      page.add(VersionForms.createEditForm(session, tree.owners(session.stateId())));
    } catch (MissingStateException e) {
      page.add(Notice.conflict(e.getMessage() + " Your unsaved edits were deleted with it."));
    }
  }

  private void addSessionAction(String path, MapRouter.Action action) {
    router.addFormAction(
        path,
        "/versions",
        (processId, user, form) -> {
          try {
            return action.run(processId, user, form);
          } catch (EditSessionException e) {
            if (versions.findSession(processId).isPresent()) {
              throw e;
            }
            return createEndedSessionNotice(form);
          }
        },
        (processId, form, cause) -> createRetryForm(processId, path, cause));
  }

  // These buttons are in the edit form, so they first store an owner that was typed there.
  private void addMergeAction(String path, MergeOperation operation, String successMessage) {
    addSessionAction(
        path,
        (processId, user, form) -> {
          if (form.has("owner")
              && form.optionalText("owner", VersionForms.MAX_NAME_LENGTH).isPresent()) {
            handleEdit(processId, form);
          }
          for (Map.Entry<EditConflict, String> resolution :
              VersionForms.readResolutions(form).entrySet()) {
            versions.resolveConflict(processId, resolution.getKey(), resolution.getValue());
          }
          operation.run(processId);
          return Notice.saved(successMessage);
        });
  }

  private Optional<PostForm> createRetryForm(long processId, String path, Exception cause)
      throws SQLException {
    if (cause instanceof EditConflictException conflicts) {
      return Optional.of(VersionForms.createConflictForm(conflicts, path));
    }
    Optional<EditSession> session = versions.findSession(processId);
    if (session.isEmpty() || cause instanceof MissingStateException) {
      return Optional.empty();
    }
    return Optional.of(
        VersionForms.createEditForm(session.get(), tree.owners(session.get().stateId())));
  }

  // After a double click, the first request has ended the session and stored the typed owner.
  private Notice createEndedSessionNotice(Form form) throws SQLException {
    String typedOwner = form.findRawValue("owner").orElse("").strip();
    if (!typedOwner.isEmpty() && !isOwnerInAnyVersion(form.number("lot"), typedOwner)) {
      return Notice.conflict(
          "Not saved: your edit session has ended. You typed Lot %s: %s."
              .formatted(form.number("lot"), typedOwner));
    }
    return Notice.info("Your edit session has ended. The table shows the stored owners.");
  }

  private boolean isOwnerInAnyVersion(long lot, String owner) throws SQLException {
    for (Version version : versions.all()) {
      if (owner.equals(tree.owners(version.stateId()).get(lot))) {
        return true;
      }
    }
    return false;
  }

  private Notice handleStart(long processId, Form form) throws SQLException, LockedException {
    long id = form.number("id");
    if (versions.all().stream().noneMatch(version -> version.id() == id)) {
      throw Refusal.notFound("There is no version " + id + ".");
    }
    if (versions
        .findSession(processId)
        .filter(session -> session.version().id() != id)
        .isPresent()) {
      throw new EditSessionException("Stop editing this version first.");
    }
    editor.startEditing(processId, id);
    return Notice.info("You are editing.");
  }

  private Notice handleEdit(long processId, Form form) throws SQLException, LockedException {
    long lot = form.number("lot");
    String owner = form.text("owner", VersionForms.MAX_NAME_LENGTH);
    String currentOwner = tree.owners(requireSession(processId).stateId()).get(lot);
    if (currentOwner == null) {
      throw Refusal.notFound("There is no lot " + lot + ".");
    }
    if (currentOwner.equals(owner)) {
      return Notice.info("Lot " + lot + " belongs to " + owner + ".");
    }
    String shownOwner = form.text("lot" + lot, VersionForms.MAX_NAME_LENGTH);
    long stateId =
        new Editor(locks, versions.withExpectedOwner(shownOwner)).edit(processId, lot, owner);
    return Notice.info("Your edit is state " + stateId + ".");
  }

  private void reconcile(long processId) throws SQLException, LockedException {
    Version version = requireSession(processId).version();
    if (version.parentId().isEmpty()) {
      throw new EditSessionException(version.name() + " has no parent version.");
    }
    editor.reconcile(processId);
  }

  private EditSession requireSession(long processId) throws SQLException {
    return versions
        .findSession(processId)
        .orElseThrow(() -> new EditSessionException("You are not editing a version."));
  }
}
