package lockstep.race.internal.classloading;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites a method reference to a library, such as {@code counter::incrementAndGet}, as a lambda.
 * Otherwise the call would have no instruction that a hook could surround.
 */
record MethodReferenceRewriter(ClassNode type, MemberResolver resolver) {
  void rewrite(MethodNode method) {
    int lineNumber = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode line) {
        lineNumber = line.line;
      } else if (instruction instanceof InvokeDynamicInsnNode lambda
          && lambda.bsm.getName().equals("metafactory")
          && lambda.bsmArgs[1] instanceof Handle target
          && target.getTag() != Opcodes.H_INVOKESPECIAL
          && resolver
              .findLibraryOwner(target.getOwner(), target.getName(), target.getDesc())
              .isPresent()) {
        MethodNode bridge = createBridge(lambda, target, lineNumber);
        type.methods.add(bridge);
        lambda.bsmArgs[1] =
            new Handle(
                Opcodes.H_INVOKESTATIC,
                type.name,
                bridge.name,
                bridge.desc,
                (type.access & Opcodes.ACC_INTERFACE) != 0);
      }
    }
  }

  private MethodNode createBridge(InvokeDynamicInsnNode lambda, Handle target, int lineNumber) {
    int opcode =
        switch (target.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
          case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
          default -> Opcodes.INVOKEVIRTUAL;
        };
    boolean isConstructor = opcode == Opcodes.INVOKESPECIAL;
    Type owner = Type.getObjectType(target.getOwner());
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    if (opcode != Opcodes.INVOKESTATIC && !isConstructor) {
      // The type of a captured argument must match exactly.
      Type[] captured = Type.getArgumentTypes(lambda.desc);
      parameters.addFirst(captured.length > 0 ? captured[0] : owner);
    }
    Type returnType = isConstructor ? owner : Type.getReturnType(target.getDesc());
    MethodNode bridge =
        new MethodNode(
            Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
            "lambda$reference$" + type.methods.size(),
            Type.getMethodDescriptor(returnType, parameters.toArray(Type[]::new)),
            null,
            null);
    LabelNode start = new LabelNode();
    bridge.instructions.add(HookInstructions.toList(start, new LineNumberNode(lineNumber, start)));
    if (isConstructor) {
      bridge.visitTypeInsn(Opcodes.NEW, target.getOwner());
      bridge.visitInsn(Opcodes.DUP);
    }
    for (Type parameter : parameters) {
      bridge.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), bridge.maxLocals);
      bridge.maxLocals += parameter.getSize();
    }
    bridge.visitMethodInsn(
        opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    bridge.visitInsn(returnType.getOpcode(Opcodes.IRETURN));
    return bridge;
  }
}
