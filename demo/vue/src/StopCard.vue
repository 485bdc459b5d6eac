<script setup lang="ts">
import { inject } from 'vue';

// A tool call gives `input`; a surface gives `city` and the slot.
defineProps<{ city?: string; input?: { city?: string } }>();
const country = inject('country', 'nowhere');
</script>

<template>
  <article class="stop">{{ city ?? input?.city }}, {{ country }} <slot /></article>
</template>
