package lockstep.race.internal.classloading;

import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One server's copy of the application code, with static fields and monitors of its own. */
public final class IsolatingClassLoader extends ClassLoader {
  private final ClassLoaderPool pool;
  private final Set<Class<?>> definedClasses = ConcurrentHashMap.newKeySet();
  private final Set<Class<?>> initializedStatefulClasses = ConcurrentHashMap.newKeySet();
  private volatile boolean hasStaticState;
  private volatile @Nullable Consumer<Object> constructionListener;
  private volatile @Nullable RetainedState retainedState;

  IsolatingClassLoader(ClassLoaderPool pool, ClassLoader parent) {
    super(ClassLoaderPool.LOADER_NAME, parent);
    this.pool = pool;
  }

  /** Returns whether the class comes from the application's class files, unlike a proxy class. */
  public static boolean isInstrumented(Class<?> type) {
    return type.getClassLoader() instanceof IsolatingClassLoader loader
        && loader.definedClasses.contains(type);
  }

  /** Returns the initialized classes whose static fields can change. */
  public Set<Class<?>> getStatefulClasses() {
    return initializedStatefulClasses;
  }

  /** Sets what receives each new instance of this loader's classes. */
  public void setConstructionListener(@Nullable Consumer<Object> listener) {
    constructionListener = listener;
  }

  public @Nullable RetainedState getRetainedState() {
    return retainedState;
  }

  /** Replaces the retained state, and closes the previous one. */
  public void setRetainedState(@Nullable RetainedState state) {
    RetainedState previous = retainedState;
    retainedState = state;
    if (previous != null) {
      previous.close();
    }
  }

  /** Returns whether the next schedule can use this loader without seeing an earlier one. */
  boolean prepareForReuse() {
    RetainedState state = retainedState;
    if (state == null) {
      return !hasStaticState;
    }
    if (state.restore()) {
      return true;
    }
    setRetainedState(null);
    return false;
  }

  boolean canDefine(String className) {
    return pool.findDefinition(className).isPresent();
  }

  Set<Class<?>> getDefinedClasses() {
    return definedClasses;
  }

  ClassLoaderPool getPool() {
    return pool;
  }

  void onConstructed(Object object) {
    Consumer<Object> listener = constructionListener;
    if (listener != null) {
      listener.accept(object);
    }
  }

  void onStatefulClassInitialized(Class<?> type) {
    initializedStatefulClasses.add(type);
    RetainedState state = retainedState;
    if (state != null) {
      state.onClassInitialized(type);
    }
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    Optional<ClassLoaderPool.ClassDefinition> definition = pool.findDefinition(name);
    if (definition.isEmpty()) {
      return getParent().loadClass(name);
    }
    if (definition.get().hasStaticState()) {
      hasStaticState = true;
    }
    byte[] bytes = definition.get().bytes();
    Class<?> type = defineClass(name, bytes, 0, bytes.length);
    definedClasses.add(type);
    return type;
  }

  // The inherited method asks for a URL, which a parent that keeps files in memory may not have.
  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    return getParent().getResourceAsStream(name);
  }
}
