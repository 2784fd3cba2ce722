package lockstep.race.internal.scheduler;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import lockstep.race.ScenarioConfigurer;
import lockstep.race.db.Schema;
import lockstep.race.internal.classloading.ClassLoaderPool;
import lockstep.race.internal.classloading.SourceLocator;

/** Loads a test class, and the code that it tests, in a separate class loader for each server. */
public final class IsolatedScenarioLoader implements ScenarioLoader {
  private final TestDeclaration test;
  private final ClassLoaderPool pool;
  private final List<ClassLoader> loaders = new CopyOnWriteArrayList<>();
  private final Runnable releasePool;
  private volatile boolean isInstrumented;

  /** Creates a loader for one execution. */
  public IsolatedScenarioLoader(TestDeclaration test) {
    this.test = test;
    pool = test.getLoaderPool();
    releasePool = pool.retainApplications();
  }

  @Override
  public ScenarioConfigurer load() throws ReflectiveOperationException {
    ClassLoader loader = pool.acquire();
    loaders.add(loader);
    // Frameworks load application classes through it, and actors inherit it.
    Thread.currentThread().setContextClassLoader(loader);
    TestInvocation invocation = new TestInvocation(test, loader);
    isInstrumented = invocation.isInstrumented();
    return invocation;
  }

  /** An inherited test uses the schema of its declaring class, unless the subclass has one. */
  @Override
  public Optional<Schema> findDefaultSchema() {
    return Schema.findBeside(test.instanceTypes().getLast())
        .or(() -> Schema.findBeside(test.method().getDeclaringClass()));
  }

  @Override
  public SourceLocator getSourceLocator() {
    Set<String> names = new HashSet<>();
    names.add(test.method().getDeclaringClass().getNestHost().getName());
    test.instanceTypes().forEach(type -> names.add(type.getNestHost().getName()));
    return new SourceLocator(names);
  }

  @Override
  public boolean isInstrumented() {
    return isInstrumented;
  }

  @Override
  public void close() {
    // In this order, each server gets the same loader, and so the same application, next time.
    loaders.reversed().forEach(pool::release);
    loaders.clear();
    releasePool.run();
  }
}
