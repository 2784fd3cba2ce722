package lockstep.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import lockstep.course.Course;
import lockstep.course.ModuleSources;
import lockstep.race.db.Database;
import lockstep.race.db.DatabaseServer;
import lockstep.runner.compile.BuildResult;
import lockstep.runner.compile.CompiledModule;
import lockstep.runner.compile.ModuleCompiler;
import lockstep.support.WebApplication;
import lockstep.support.host.SampleData;
import org.jsoup.Jsoup;
import org.jsoup.nodes.FormElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Load-tests the locking solutions on two JVMs and PostgreSQL, without the race scheduler. */
class TwoServersIT {
  private static final int EDIT_COUNT = Integer.getInteger("lockstep.edits", 400);
  private static final Course COURSE = Course.load(CommandLineRunner.COURSE_ROOT);

  private final String url = Objects.requireNonNull(System.getenv("LOCKSTEP_POSTGRESQL_URL"));
  private final Set<Integer> openForms = ConcurrentHashMap.newKeySet();

  @TempDir Path classDirectory;

  @Test
  void optimisticLockingLosesNoUpdate() throws Exception {
    assertNoLostUpdates(
        runLoadTest(ModuleSources.readSolutions(COURSE.getModule("03")), this::editOptimistically));
  }

  @Test
  void locksAreNeverGrantedTwiceAndLoseNoUpdate() throws Exception {
    assertNoLostUpdates(
        runLoadTest(
            ModuleSources.readSolutions(COURSE.getModule("05")), this::editWithPessimisticLock));
  }

  @Test
  void starterOfModule03LosesUpdates() throws Exception {
    LoadTestResult result =
        runLoadTest(ModuleSources.readStarters(COURSE.getModule("03")), this::editOptimistically);

    assertThat(result.lostUpdateCount()).isPositive();
    assertThat(result.storedTotal()).isLessThan(EDIT_COUNT);
  }

  private record LoadTestResult(
      int savedCount,
      int conflictCount,
      int disconnectCount,
      long lostUpdateCount,
      long storedTotal) {}

  private static void assertNoLostUpdates(LoadTestResult result) {
    assertThat(result.savedCount()).isEqualTo(EDIT_COUNT);
    assertThat(result.conflictCount()).as("conflicts").isPositive();
    assertThat(result.disconnectCount()).as("requests to the killed server").isPositive();
    assertThat(result.lostUpdateCount()).isZero();
    assertThat(result.storedTotal())
        .isBetween((long) EDIT_COUNT, (long) EDIT_COUNT + result.disconnectCount());
  }

  private LoadTestResult runLoadTest(
      ModuleSources sources, LoadGenerator.IncrementOperation operation) throws Exception {
    String name = sources.module().application().orElseThrow();
    Class<?> application = compileModule(sources).createClassLoader().loadClass(name);
    try (Database db =
        SampleData.of(
            (WebApplication) application.getConstructor().newInstance(),
            DatabaseServer.connect(url))) {
      db.execute("UPDATE person SET last_name = '0'");
      String sharedSchemaUrl =
          url + "&currentSchema=" + db.value(String.class, "SELECT current_schema()");
      try (ApplicationServer first =
              ApplicationServer.start(classDirectory, name, sharedSchemaUrl);
          ApplicationServer second =
              ApplicationServer.start(classDirectory, name, sharedSchemaUrl)) {
        LoadGenerator loadGenerator = new LoadGenerator(List.of(first, second), operation);
        loadGenerator.runEdits(EDIT_COUNT);
        long storedTotal = db.value(Long.class, "SELECT SUM(CAST(last_name AS INT)) FROM person");
        LoadTestResult result =
            new LoadTestResult(
                loadGenerator.getSavedCount(),
                loadGenerator.getConflictCount(),
                loadGenerator.getDisconnectCount(),
                loadGenerator.getLostUpdateCount(),
                storedTotal);
        System.out.println(sources.module().name() + ": " + result);
        return result;
      }
    }
  }

  private CompiledModule compileModule(ModuleSources sources)
      throws IOException, InterruptedException {
    try (ModuleCompiler compiler = ModuleCompiler.createWithReadOnlyCache(COURSE)) {
      CompiledModule program =
          ((BuildResult.Success) compiler.build(sources, List.of())).compiledModule();
      for (Map.Entry<String, byte[]> file : program.toFiles().entrySet()) {
        Path path = classDirectory.resolve(file.getKey());
        Files.createDirectories(path.getParent());
        Files.write(path, file.getValue());
      }
      return program;
    }
  }

  private OptionalLong editOptimistically(HttpUser user, int personId)
      throws IOException, InterruptedException {
    return submitIncrement(user, user.get("/edit?id=" + personId), "/edit");
  }

  private OptionalLong editWithPessimisticLock(HttpUser user, int personId)
      throws IOException, InterruptedException {
    HttpResponse<String> form = user.post("/people/open", Map.of("id", String.valueOf(personId)));
    if (form.statusCode() == 423) {
      if (form.body().contains(user.name + " (process")) {
        releaseOrphanedLocks(user);
      }
      return OptionalLong.empty();
    }
    String editPath = form.headers().firstValue("Location").orElseThrow();
    assertThat(openForms.add(personId)).as("only one user has the form open").isTrue();
    // A duplicate lock grant is detected while the form is being loaded.
    try {
      form = user.get(editPath.substring(editPath.indexOf("/people/edit")));
    } finally {
      openForms.remove(personId);
    }
    return submitIncrement(user, form, "/people/save");
  }

  private static void releaseOrphanedLocks(HttpUser user) throws IOException, InterruptedException {
    for (FormElement form :
        Jsoup.parse(user.get("/").body()).select("form:has([name=process])").forms()) {
      user.post("/people/cancel", HttpUser.getFormFields(form));
    }
  }

  private static OptionalLong submitIncrement(
      HttpUser user, HttpResponse<String> page, String action)
      throws IOException, InterruptedException {
    assertThat(page.statusCode()).as(page.body()).isEqualTo(200);
    Map<String, String> fields =
        HttpUser.getFormFields(Jsoup.parse(page.body()).expectForm("form:has([name=lastName])"));
    long count = Long.parseLong(fields.get("lastName")) + 1;
    fields.put("lastName", String.valueOf(count));
    HttpResponse<String> response = user.post(action, fields);
    assertThat(response.statusCode()).as(response.body()).isIn(303, 409);
    return response.statusCode() == 303 ? OptionalLong.of(count) : OptionalLong.empty();
  }
}
