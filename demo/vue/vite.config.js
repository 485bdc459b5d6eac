import vue from '@vitejs/plugin-vue';

const isCustomElement = (tag) => /^(agent|a2ui|mcp)-/.test(tag);

export default { plugins: [vue({ template: { compilerOptions: { isCustomElement } } })] };
