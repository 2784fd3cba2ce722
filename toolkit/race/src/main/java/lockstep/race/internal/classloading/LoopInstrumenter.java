package lockstep.race.internal.classloading;

import static lockstep.race.internal.classloading.HookInstructions.OBJECT;
import static lockstep.race.internal.classloading.HookInstructions.STRING;
import static lockstep.race.internal.classloading.HookInstructions.box;
import static lockstep.race.internal.classloading.HookInstructions.callHook;
import static lockstep.race.internal.classloading.HookInstructions.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Adds the hooks that end an infinite loop, and that recognize a loop which only polls. */
final class LoopInstrumenter {
  private record Loop(LabelNode header, int startIndex, int endIndex) {}

  private final MethodNode method;
  private final String methodId;
  private final AbstractInsnNode[] instructions;
  private final List<Loop> loops = new ArrayList<>();

  LoopInstrumenter(ClassNode type, MethodNode method) {
    this.method = method;
    methodId = type.name + "." + method.name + method.desc;
    instructions = method.instructions.toArray();
  }

  void instrument() {
    Map<LabelNode, Integer> labelIndexes = new HashMap<>();
    for (int index = 0; index < instructions.length; index++) {
      if (instructions[index] instanceof LabelNode label) {
        labelIndexes.put(label, index);
      } else if (instructions[index] instanceof JumpInsnNode jump
          && labelIndexes.containsKey(jump.label)) {
        method.instructions.insertBefore(jump, callHook("onBackwardJump", "()V"));
        loops.removeIf(loop -> loop.header.equals(jump.label));
        loops.add(new Loop(jump.label, labelIndexes.get(jump.label), index));
      }
    }
    boolean hasHeaderHook = false;
    for (int loopIndex = 0; loopIndex < loops.size(); loopIndex++) {
      hasHeaderHook |= instrumentHeader(loopIndex);
    }
    if (hasHeaderHook) {
      method.instructions.insert(
          toList(new LdcInsnNode(methodId), callHook("onMethodEntry", "(" + STRING + ")V")));
    }
  }

  private boolean instrumentHeader(int loopIndex) {
    Loop loop = loops.get(loopIndex);
    FrameNode frame = findFrame(loop);
    if (frame == null || !frame.stack.isEmpty()) {
      return false;
    }
    List<@Nullable InsnList> variables = new ArrayList<>();
    int slot = 0;
    for (Object frameType : frame.local) {
      // A loop with a counter never repeats its state, and would only become slower.
      if (isAssigned(slot, loop, /* onlyIncrements= */ true) && !frameType.equals(Opcodes.TOP)) {
        return false;
      }
      int variableSlot = slot;
      if (loops.stream()
          .anyMatch(any -> isAssigned(variableSlot, any, /* onlyIncrements= */ false))) {
        variables.add(loadBoxed(slot, frameType));
      }
      slot += frameType.equals(Opcodes.LONG) || frameType.equals(Opcodes.DOUBLE) ? 2 : 1;
    }
    InsnList code = toList(new LdcInsnNode(methodId), new LdcInsnNode(loopIndex));
    code.add(HookInstructions.createArray(variables));
    code.add(callHook("onLoopHeader", "(" + STRING + "I[" + OBJECT + ")V"));
    method.instructions.insert(frame, code);
    return true;
  }

  private @Nullable FrameNode findFrame(Loop loop) {
    for (int index = loop.startIndex; instructions[index].getOpcode() < 0; index++) {
      if (instructions[index] instanceof FrameNode frame) {
        // Frames identify an uninitialized object by the label of its NEW instruction.
        return instructions[index + 1].getOpcode() == Opcodes.NEW
                && isReferencedByFrame(loop.header)
            ? null
            : frame;
      }
    }
    return null;
  }

  private boolean isReferencedByFrame(LabelNode label) {
    return Arrays.stream(instructions)
        .anyMatch(
            instruction -> instruction instanceof FrameNode frame && frame.stack.contains(label));
  }

  private boolean isAssigned(int slot, Loop loop, boolean onlyIncrements) {
    return Arrays.stream(instructions, loop.startIndex, loop.endIndex)
        .anyMatch(
            instruction ->
                (instruction instanceof IincInsnNode increment && increment.var == slot)
                    || (!onlyIncrements
                        && instruction instanceof VarInsnNode store
                        && store.getOpcode() >= Opcodes.ISTORE
                        && store.var == slot));
  }

  private static @Nullable InsnList loadBoxed(int slot, Object frameType) {
    if (frameType instanceof String) {
      return toList(new VarInsnNode(Opcodes.ALOAD, slot));
    } else if (frameType.equals(Opcodes.INTEGER)) {
      return toList(new VarInsnNode(Opcodes.ILOAD, slot), box("Integer", Type.INT_TYPE));
    } else if (frameType.equals(Opcodes.LONG)) {
      return toList(new VarInsnNode(Opcodes.LLOAD, slot), box("Long", Type.LONG_TYPE));
    } else if (frameType.equals(Opcodes.FLOAT)) {
      return toList(new VarInsnNode(Opcodes.FLOAD, slot), box("Float", Type.FLOAT_TYPE));
    } else if (frameType.equals(Opcodes.DOUBLE)) {
      return toList(new VarInsnNode(Opcodes.DLOAD, slot), box("Double", Type.DOUBLE_TYPE));
    }
    return null;
  }
}
